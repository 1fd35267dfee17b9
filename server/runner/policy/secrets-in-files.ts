import fs from 'node:fs/promises';
import path from 'node:path';
import type { Repository } from '../../git/repository';
import type { Mask } from '../../system/mask';

type Form = Mask['forms'][number];

/**
 * What git would store: a link's target, or a file's bytes. Nothing is followed, and nothing waits
 * on a pipe.
 */
async function* contentOf(file: string): AsyncGenerator<Buffer> {
  const stat = await fs.lstat(file).catch(() => undefined);
  if (stat?.isSymbolicLink()) yield await fs.readlink(file, 'buffer');
  if (stat?.isFile()) {
    yield* (
      await fs.open(file, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK)
    ).createReadStream({ highWaterMark: 1 << 20 });
  }
}

async function formsIn({ forms }: Mask, tree: string, file: string): Promise<Form[]> {
  const overlap = Math.max(...forms.map(({ form }) => Buffer.byteLength(form)));
  const found = new Set(forms.filter(({ form }) => file.includes(form)));
  let window = Buffer.alloc(0);
  for await (const chunk of contentOf(path.join(tree, file))) {
    window = Buffer.concat([window.subarray(-overlap), chunk]);
    for (const each of forms) if (window.includes(each.form)) found.add(each);
  }
  return [...found];
}

/** Git searches line by line, so a value of many lines is known by its longest. */
async function isInCommit(
  repository: Repository,
  commit: string,
  { form }: Form,
): Promise<boolean> {
  const [longest] = form.split('\n').sort((a, b) => b.length - a.length);
  return (
    (
      await repository.tryGit(['grep', '--quiet', '--fixed-strings', '-f', '-', commit], {
        input: `${longest}\n`,
      })
    ).code === 0
  );
}

/**
 * The name of a secret for each file that would bring one into history. A value that `parent` holds
 * already is no news.
 */
export async function secretsInFiles(
  mask: Mask,
  { repository, parent, tree }: { repository: Repository; parent: string; tree: string },
  files: string[],
): Promise<Map<string, string>> {
  const holders = new Map<string, string>();
  const known = new Map<Form, boolean>();
  for (const file of mask.forms.length > 0 ? files : []) {
    for (const found of await formsIn(mask, tree, file)) {
      if (!known.has(found)) known.set(found, await isInCommit(repository, parent, found));
      if (!known.get(found)) holders.set(file, found.name);
    }
  }
  return holders;
}
