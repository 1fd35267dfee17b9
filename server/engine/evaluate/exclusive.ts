import { followLinks } from '../../model/definitions/wiring';
import type { Wait } from '../../model/run/wait';
import { matchesPattern, tidyPattern } from '../../text/file-patterns';
import type { StepState } from '../step-state';
import type { Evaluation, Item, PathLocks } from './evaluation';

/** Each is a file, a folder or a glob. */
const covers = (wide: string, narrow: string): boolean =>
  `${narrow}/`.startsWith(`${wide}/`) || (wide.includes('*') && matchesPattern(wide, narrow));

function pathsReached(scope: unknown[], exclusive: PathLocks['exclusive']): string[] {
  const files = scope.map(String).map(tidyPattern);
  if (exclusive === true) return files;
  // A folder or a glob such as `db/**` takes in `db/migrations/**` without naming a file in it.
  return exclusive.filter((glob) =>
    files.some((file) => matchesPattern(glob, file) || covers(file, glob)),
  );
}

/** Those of its list's exclusive paths that the item's scope reaches into. */
export function exclusivePathsOf(
  { locks: { exclusive }, value, replay }: Item,
  { step, children = [] }: StepState,
): string[] {
  const valueOf = (source: string): unknown =>
    source === 'item' ? value : children.find((child) => child.step.id === source)?.outputs;
  const scope = followLinks(step.wiring?.scope, valueOf);
  return scope ? replay.call(pathsReached, scope, exclusive) : [];
}

export const hasCommits = ({ draft }: Evaluation, item: Item): boolean =>
  draft.item(item.path).code?.codeGeneration === item.codeGeneration;

function isWriting({ draft }: Evaluation, { path }: StepState): boolean {
  const { attempt, interrupted } = draft.leaf(path);
  return attempt?.effect === 'moves' || interrupted !== undefined;
}

/** An item holds its paths from its first write until it lands. A blocked one lets go. */
export function keepExclusivePaths(evaluation: Evaluation, item: Item): void {
  const { stepState, exclusivePaths, locks } = item;
  if (
    exclusivePaths.length === 0 ||
    !stepState ||
    stepState.status === 'blocked' ||
    item.blockedBy
  ) {
    return;
  }
  const hasWritten =
    hasCommits(evaluation, item) ||
    stepState.children?.some((child) => isWriting(evaluation, child));
  if (!hasWritten) return;
  for (const path of exclusivePaths) if (!locks.holders.has(path)) locks.holders.set(path, item.id);
}

/**
 * Takes the item's turn at its exclusive paths, or says whose turn it is. Call it once every item
 * is evaluated.
 */
export function takeExclusivePaths(evaluation: Evaluation, item: Item): Wait | undefined {
  const { exclusivePaths, locks } = item;
  if (exclusivePaths.length === 0 || hasCommits(evaluation, item)) return undefined;
  const overlap = (held: string, path: string): boolean =>
    held === path || (locks.exclusive === true && (covers(held, path) || covers(path, held)));
  for (const path of exclusivePaths) {
    for (const [held, holder] of locks.holders) {
      if (holder !== item.id && overlap(held, path)) {
        return { kind: 'exclusive', item: holder, path };
      }
    }
  }
  for (const path of exclusivePaths) locks.holders.set(path, item.id);
  return undefined;
}
