import path from 'node:path';
import { tidyPath } from '../../text/file-patterns';
import { refusedAmong } from '../policy/paths';
import { LOCK_FILES } from './file-kinds';

/** A lock file is in scope when a manifest that it covers has changed, and is in scope itself. */
function followsManifest(file: string, allowed: string[]): boolean {
  const folder = path.posix.dirname(file);
  const manifest = LOCK_FILES[path.posix.basename(file)];
  return allowed.some(
    (other) =>
      path.posix.basename(other) === manifest && (folder === '.' || other.startsWith(`${folder}/`)),
  );
}

export function outOfScope(changed: string[], scope: string[], excepted: string[]): string[] {
  // An agent writes the scope, and "!x" alone would stand for every other file.
  const named = scope.filter((pattern) => !pattern.startsWith('!'));
  const outside = refusedAmong(changed, { within: [named] });
  const allowed = changed.filter((file) => !outside.includes(file) || excepted.includes(file));
  return outside.filter((file) => !followsManifest(file, allowed));
}

interface ClaimedFiles {
  claimed: string[];
  /** What the round changed, and what the whole story does. */
  round: string[];
  story: string[];
  /** Old names by new ones. Naming either end of a move is enough. */
  renames: ReadonlyMap<string, string>;
}

export function compareClaim({ claimed, round, story, renames }: ClaimedFiles): {
  invented: string[];
  concealed: string[];
} {
  const named = new Set(claimed.map(tidyPath));
  const changed = new Set([...round, ...story]);
  const covered = new Set([
    ...named,
    ...[...renames].flatMap((ends) => (ends.some((end) => named.has(end)) ? ends : [])),
  ]);
  const inStory = new Set(story);
  return {
    invented: [...named].filter((file) => !changed.has(file)),
    concealed: round.filter(
      (file) =>
        inStory.has(file) &&
        !covered.has(file) &&
        !Object.hasOwn(LOCK_FILES, path.posix.basename(file)),
    ),
  };
}
