import path from 'node:path';
import { z } from 'zod';
import { type Entry, listChanges } from '../../git/changes';
import type { Replacement } from '../../git/edit-files';
import type { NamedFile } from '../../model/protocol/job';
import { ACCEPTANCE_FOLDER } from '../../model/run/artifacts';
import type { Code } from '../../model/run/outcome';
import { type Attempt, keepCommit } from '../attempt/context';
import { kindOf } from '../audit/file-kinds';
import { refusedAmong } from '../policy/paths';
import { withFiles } from './trial';

/** A story's acceptance tests: the blob of each, by its path. */
export type AcceptanceFiles = Map<string, string>;

const recordSchema = z.array(z.tuple([z.string(), z.string()]));

/** The list is in the message of the commit that brings them, so it is thrown away with the code. */
const markOf = ({ job }: Attempt): string =>
  `Acceptance tests of ${JSON.stringify(job.task.item?.id ?? '')}: `;

export const asEntry = (id: string): Entry => ({ mode: '100644', id });

export async function acceptanceFilesIn(attempt: Attempt, code: Code): Promise<AcceptanceFiles> {
  if (code.base === code.head) return new Map();
  const mark = markOf(attempt);
  const message = await attempt.repository.git([
    ...['log', '--max-count=1', '--topo-order', '--format=%B', '--fixed-strings', `--grep=${mark}`],
    `${code.base}..${code.head}`,
  ]);
  const record = message.split('\n').find((line) => line.startsWith(mark));
  return new Map(record ? recordSchema.parse(JSON.parse(record.slice(mark.length))) : []);
}

export async function commitAcceptanceFiles(
  attempt: Attempt,
  code: Code,
  files: AcceptanceFiles,
  edits: Replacement[],
): Promise<Code> {
  const record = markOf(attempt) + JSON.stringify([...files]);
  const head = await withFiles(attempt, code.head, edits, `Acceptance tests\n\n${record}`);
  await keepCommit(attempt, head);
  return { base: code.base, head };
}

function foldersOf(file: string): string[] {
  const folder = path.posix.dirname(file);
  return folder === '.' ? [] : [folder, ...foldersOf(folder)];
}

/**
 * Of what a validator handed in, the new test files, and new versions of its own. Nothing else may
 * come in this way, since no audit follows.
 */
export async function takeAcceptanceFiles(
  attempt: Attempt,
  code: Code,
  artifacts: NamedFile[],
  earlier: AcceptanceFiles,
): Promise<AcceptanceFiles> {
  const { repository, job, log } = attempt;
  const offered = artifacts.filter(({ name }) => name.startsWith(ACCEPTANCE_FOLDER));
  if (offered.length === 0) return new Map();
  const tracked = (await repository.listFiles(code.head)).map((file) => file.toLowerCase());
  const files = new Set(tracked);
  const folders = new Set(tracked.flatMap(foldersOf));
  const isFree = (file: string): boolean =>
    !files.has(file) && !folders.has(file) && !foldersOf(file).some((each) => files.has(each));
  const mayBeTaken = (file: string): boolean =>
    kindOf(file, new Set()) === 'test' &&
    !/(?:^|\/)(?:\.git[^/]*|node_modules)(?:\/|$)|\p{Cc}/iu.test(file) &&
    refusedAmong([file], { protect: job.settings.protected ?? [] }).length === 0 &&
    (earlier.has(file) || isFree(file.toLowerCase()));

  const taken: AcceptanceFiles = new Map();
  for (const { name, base64 } of offered) {
    const file = name.slice(ACCEPTANCE_FOLDER.length);
    const input = log.mask.bytes(Buffer.from(base64, 'base64'));
    if (mayBeTaken(file)) {
      taken.set(file, await repository.git(['hash-object', '-w', '--stdin'], { input }));
    } else log.note(`${file} was not taken: only new test files are.`, true);
  }
  return taken;
}

/**
 * Undoes what a writer did to the story's acceptance tests. One that it disputes is set aside until
 * the validator has ruled, so that the checks can pass meanwhile.
 */
export async function holdAcceptanceFiles(
  attempt: Attempt,
  head: string,
  { disputed, conflicts }: { disputed: string[]; conflicts: string[] },
): Promise<string> {
  const { job, repository, log } = attempt;
  const before = job.task.source.code;
  const files = before && (await acceptanceFilesIn(attempt, before));
  if (!before || !files?.size) return head;

  const undone = (await listChanges(repository, before.head, head))
    .filter(({ path: file }) => files.has(file) && !conflicts.includes(file))
    .map((change) => ({ path: change.path, to: change.before }));
  const setAside = disputed
    .filter((file) => files.has(file))
    .map((file) => ({ path: file, to: undefined }));
  for (const { path: file } of undone) log.note(`${file} is an acceptance test, and was put back.`);
  if (undone.length + setAside.length === 0) return head;
  const held = await withFiles(
    attempt,
    head,
    [...undone, ...setAside],
    'Hold the acceptance tests',
  );
  await keepCommit(attempt, held);
  return held;
}
