import { createHash } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { nulList } from '../../git/attributes';
import { listEntries } from '../../git/changes';
import { removeAll } from '../../system/files';
import { type Checkout, putBackWritten } from './filters';

async function digestOf(file: string): Promise<string> {
  const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
  const handle = await fs.open(file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  const digest = createHash('sha256');
  for await (const chunk of handle.createReadStream()) digest.update(chunk as Buffer);
  return digest.digest('hex');
}

/**
 * Of these files, the blob of each that is exactly as a checkout of `commit` writes it. Git would
 * store some of those differently now: a CRLF file under a later `eol=lf` rule, for one.
 */
export async function untouchedSince(
  { repository, git, tree, aside }: Checkout,
  commit: string,
  files: string[],
): Promise<Map<string, string>> {
  const same = new Map<string, string>();
  if (files.length === 0) return same;
  const wanted = new Set(files);
  const entries = [...(await listEntries(repository, commit))].filter(
    ([file, { mode }]) => wanted.has(file) && mode.startsWith('100'),
  );
  if (entries.length === 0) return same;

  const root = path.join(aside, 'tree');
  const index = { GIT_INDEX_FILE: path.join(aside, 'index') };
  await removeAll(aside);
  await fs.mkdir(root, { recursive: true });
  await git(['read-tree', commit], undefined, index);
  await git(
    ['checkout-index', `--prefix=${root}/`, '-z', '--stdin'],
    nulList(entries.map(([file]) => file)),
    index,
  );
  await putBackWritten(repository, root, async () => entries);
  for (const [file, { id }] of entries) {
    const [before, now] = await Promise.all(
      [root, tree].map((at) => digestOf(path.join(at, file))),
    );
    if (before === now) same.set(file, id);
  }
  await removeAll(aside);
  return same;
}
