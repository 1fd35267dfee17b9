import fs from 'node:fs/promises';
import path from 'node:path';
import { ifMissing } from '../system/files';
import { nulList } from './attributes';
import { type FileChange, listChanges } from './changes';
import { FETCH, type Transfer, asTransfer, tryGit } from './git';
import { lfsFiles } from './lfs';
import type { Repository } from './repository';

/** A hook may be, or call, a file that an agent has just written, and would run outside the sandbox. */
const NO_HOOKS = ['-c', 'core.hooksPath=/dev/null'];
const BLOCK_BYTES = 4096;
/** For the index, the refs and their logs. */
const SPARE_BYTES = 2 ** 20;

/** The folder where a branch of this repository is checked out, if it is. */
export async function checkoutOf(folder: string, branch: string): Promise<string | undefined> {
  const { stdout } = await tryGit(['worktree', 'list', '--porcelain', '-z'], { cwd: folder });
  const record = stdout
    .split('\0\0')
    .map((text) => text.split('\0'))
    .find((lines) => lines.includes(`branch refs/heads/${branch}`));
  return record?.[0]?.replace(/^worktree /, '');
}

async function bytesToWrite(
  repository: Repository,
  commit: string,
  changes: FileChange[],
): Promise<number> {
  const written = changes.filter(({ after }) => after && after.mode !== '160000');
  const input = written.map(({ after }) => `${after?.id}\n`).join('');
  const sizes = await repository.git(['cat-file', '--batch-check=%(objectsize)'], { input });
  const large = await lfsFiles(repository, commit);
  const bytes = sizes
    .split('\n')
    .map((size, index) => large.get(written[index]?.path ?? '') ?? Number(size));
  return bytes.reduce((sum, size) => sum + size + BLOCK_BYTES, SPARE_BYTES);
}

/** For each file, a text that changes whenever the file is written, made or removed. */
async function fingerprints(checkout: string, changes: FileChange[]): Promise<string[]> {
  const prints: string[] = [];
  for (const change of changes) {
    const stat = await fs
      .lstat(path.join(checkout, change.path), { bigint: true })
      .catch(ifMissing);
    prints.push(stat && !stat.isDirectory() ? `${stat.ino} ${stat.ctimeNs} ${stat.size}` : '');
  }
  return prints;
}

/**
 * Takes back the files that a failed merge got to. Git writes only over files with no unsaved
 * change, so the commit has all that was in them.
 */
async function takeBack(checkout: string, touched: FileChange[]): Promise<void> {
  if (touched.length === 0) return;
  for (const { path: file } of touched) {
    await fs.unlink(path.join(checkout, file)).catch(() => undefined);
  }
  const asUser = (args: string[], files: FileChange[]) =>
    tryGit([...NO_HOOKS, '--literal-pathspecs', ...args], {
      cwd: checkout,
      input: nulList(files.map((file) => file.path)),
    });
  await asUser(['reset', '--quiet', '--pathspec-from-file=-', '--pathspec-file-nul'], touched);
  await asUser(
    ['checkout-index', '--force', '-z', '--stdin'],
    touched.filter(({ before }) => before),
  );
}

/**
 * Fast-forwards a checked-out branch from `from`, files and all, or else leaves it as it was. Git
 * refuses to touch unsaved files.
 */
export async function updateCheckout(
  repository: Repository,
  checkout: string,
  { from, to }: { from?: string; to: string },
): Promise<Transfer> {
  const ask = (...args: string[]) => tryGit(args, { cwd: checkout });
  const fetched = await ask(...FETCH, '--', repository.gitDir, to);
  if (fetched.code !== 0) return asTransfer(fetched);
  const before = from ?? (await repository.git(['mktree'], { input: '' }));
  const changes = await listChanges(repository, before, to);
  const needed = await bytesToWrite(repository, to, changes);
  const { bavail, bsize } = await fs.statfs(checkout);
  if (bavail * bsize < needed) {
    const size = `${Math.ceil(needed / 2 ** 20)} MB`;
    return {
      kind: 'refused',
      reason: `No space left on the disk of ${checkout}: ${size} are needed.`,
    };
  }

  const prints = await fingerprints(checkout, changes);
  const head = async () =>
    (await ask('rev-parse', '--verify', '--quiet', 'HEAD')).stdout || undefined;
  if ((await head()) !== from) return { kind: 'refused', reason: 'The branch has moved.' };
  const merged = await ask(
    ...[...NO_HOOKS, 'merge', '--quiet', '--ff-only'],
    ...['--no-autostash', '--no-overwrite-ignore', to],
  );
  if (merged.code !== 0 && (await head()) === from) {
    const after = await fingerprints(checkout, changes);
    await takeBack(
      checkout,
      changes.filter((_, index) => after[index] !== prints[index]),
    );
  }
  return asTransfer(merged);
}
