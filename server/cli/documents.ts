import fs from 'node:fs/promises';
import path from 'node:path';
import type { Uploads } from '../control/runs/documents';
import { isImage } from '../intake/files/attachment';
import type { GivenFile } from '../intake/reading';
import { readGivenFile } from './files';

const PICTURE =
  /(?:!\[[^\]\n]{0,300}\]\(<?|<img [^>\n]{0,300}?src=["']|^\[[^\]\n]{1,100}\]: )([^)>"'\n]{1,300}?\.(?:png|jpe?g|gif|webp))(?=[\s)>"']|$)/gim;

const decoded = (link: string): string =>
  link.replace(/(?:%[\da-f]{2})+/gi, (bytes) =>
    Buffer.from(bytes.replaceAll('%', ''), 'hex').toString(),
  );

/**
 * Pictures that a document links to. Only those within its folder or the current one: a link must
 * not fetch a private file.
 */
async function linkedPictures({ name, bytes }: GivenFile): Promise<string[]> {
  const links = new Set(
    [...Buffer.from(bytes).toString().matchAll(PICTURE)].map(([, link = '']) => decoded(link)),
  );
  if (links.size === 0) return [];
  const folders = await Promise.all([path.dirname(name), '.'].map((folder) => fs.realpath(folder)));
  const found = await Promise.all(
    [...links].map((link) => fs.realpath(path.resolve(path.dirname(name), link)).catch(() => '')),
  );
  return found.filter((file) => folders.some((folder) => file.startsWith(folder + path.sep)));
}

const load = (names: string[]): Promise<GivenFile[]> =>
  Promise.all(names.map(async (name) => ({ name, bytes: await readGivenFile(name) })));

/** The files named on the command line, with their pictures. */
export async function readGivenDocuments(names: string[]): Promise<GivenFile[]> {
  const documents = await load([...new Set(names)]);
  const pictures = await load([
    ...new Set((await Promise.all(documents.map(linkedPictures))).flat()),
  ]);
  return [...documents, ...pictures.filter(({ bytes }) => isImage(bytes))];
}

export const asUploads = (files: GivenFile[]): NonNullable<Uploads['documents']> =>
  files.map(({ name, bytes }) => ({
    name: path.basename(name),
    base64: Buffer.from(bytes).toString('base64'),
  }));
