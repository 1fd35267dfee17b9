import path from 'node:path';
import { type FileChange, listChanges } from '../../git/changes';
import type { Replacement } from '../../git/edit-files';
import type { Code } from '../../model/run/outcome';
import type { Attempt } from '../attempt/context';
import {
  inlineTests,
  mayHoldTests,
  parseObject,
  withInlineTests,
  withOldCheckParts,
} from './check-parts';
import { type FileKind, kindOf, runnersOf } from './file-kinds';

/** One file of a story's diff, and its part in the two experiments. */
export interface AuditedFile extends FileChange {
  kind: FileKind;
  /** For "old tests, new code": how to put back what it changed of a test or a check. */
  putBack?: Replacement;
  /** For "new tests, old code": what of it goes onto the base. */
  carryOver?: Replacement;
  /** It adds or changes tests. */
  hasTests: boolean;
}

/** Only files that git says may hold tests are read: a story can change thousands. */
async function filesWithInlineTests(
  { repository }: Attempt,
  code: Code,
  changes: FileChange[],
): Promise<Set<string>> {
  const sources = changes.map((change) => change.path).filter(mayHoldTests);
  if (sources.length === 0) return new Set();
  const marker = String.raw`cfg\(test\)|import\.meta\.vitest|^test |>>> |iex> `;
  // Too many names for a command line: then the whole tree is searched.
  const names = sources.length > 500 ? [] : sources;
  const { stdout } = await repository.tryGit([
    'grep',
    '-lzE',
    marker,
    code.base,
    code.head,
    '--',
    ...names.map((name) => `:(literal)${name}`),
  ]);
  return new Set(stdout.split('\0').map((found) => found.slice(code.head.length + 1)));
}

async function audited(
  attempt: Attempt,
  code: Code,
  change: FileChange,
  kind: FileKind,
  holdsTests: boolean,
): Promise<AuditedFile> {
  const { repository } = attempt;
  const { path: file, before, after } = change;
  const read = async (commit: string): Promise<string> =>
    `${(await repository.readFile(commit, file)) ?? ''}\n`;
  const old = { path: file, to: before };
  const now = { path: file, to: after };
  const plain = { ...change, kind, hasTests: false };

  if (kind === 'test') {
    return { ...plain, hasTests: Boolean(after), putBack: before && old, carryOver: now };
  }
  if (kind === 'lock') return { ...plain, carryOver: now };
  if (kind === 'settings') {
    // New settings can overrule old ones, unless they belong to a folder that is new as well.
    const folder = path.posix.dirname(file);
    const overrules =
      before ||
      folder === '.' ||
      folder.startsWith('.') ||
      (await repository.listFiles(code.base, `${folder}/`)).length > 0;
    return { ...plain, putBack: overrules ? old : undefined, carryOver: now };
  }
  if (kind === 'manifest') {
    if (!before || !after) return { ...plain, putBack: before && old, carryOver: now };
    const text = await read(code.head);
    const restored = withOldCheckParts(file, await read(code.base), text);
    return {
      ...plain,
      putBack: restored.trim() === text.trim() ? undefined : { path: file, to: restored },
      carryOver: now,
    };
  }
  if (!holdsTests || !after) return plain;

  const [oldText, newText] = await Promise.all([read(code.base), read(code.head)]);
  const oldTests = inlineTests(file, oldText);
  const newTests = inlineTests(file, newText);
  if (oldTests === newTests) return plain;
  const edit = (to: string | undefined): Replacement | undefined =>
    to === undefined ? undefined : { path: file, to };
  return {
    ...plain,
    hasTests: newTests !== '',
    putBack: oldTests ? edit(withInlineTests(file, newText, oldText)) : undefined,
    carryOver: before && edit(withInlineTests(file, oldText, newText)),
  };
}

export async function readStoryChange(attempt: Attempt, code: Code): Promise<AuditedFile[]> {
  const { repository, job } = attempt;
  const [changes, manifest] = await Promise.all([
    listChanges(repository, code.base, code.head),
    repository.readFile(code.base, 'package.json'),
  ]);
  const runners = runnersOf(
    Object.values(job.settings.checks),
    (parseObject(manifest).scripts ?? {}) as Record<string, string>,
  );
  const withTests = await filesWithInlineTests(attempt, code, changes);
  const files: AuditedFile[] = [];
  for (const change of changes) {
    files.push(
      await audited(
        attempt,
        code,
        change,
        kindOf(change.path, runners),
        withTests.has(change.path),
      ),
    );
  }
  return files;
}
