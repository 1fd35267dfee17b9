import type { Replacement } from '../../git/edit-files';
import type { Repository } from '../../git/repository';
import type { Code } from '../../model/run/outcome';
import type { AuditedFile } from '../audit/story-change';
import { type Insertion, withInsertions } from '../syntax/early-return';
import { type SourceFunction, functionsIn } from '../syntax/functions';
import { languageOf } from '../syntax/parse';

/** Something that a story added or changed, and that can be made to do nothing. */
export interface Target {
  file: string;
  /** As people are told of it. */
  label: string;
  /** Nothing of its name was there before. */
  isNew: boolean;
  inNewFile: boolean;
  /** The file's text, and what empties the function. Without that, the whole file is emptied. */
  source: string;
  earlyReturn?: Insertion;
}

const MOST_FILES = 200;
const LOADS_WHEN_BLANK = /\.(?:[cm]?[jt]sx?|py)$/;

type ChangedFile = Pick<AuditedFile, 'path' | 'kind' | 'before' | 'after'>;

interface Parsed {
  file: ChangedFile;
  source: string;
  functions: SourceFunction[];
}

async function parseAll(repository: Repository, commit: string, files: ChangedFile[]) {
  const parsed: Parsed[] = [];
  for (const file of files) {
    const source = (await repository.readFile(commit, file.path)) ?? '';
    parsed.push({ file, source, functions: await functionsIn(file.path, source) });
  }
  return parsed;
}

export interface Targets {
  /** The functions that a story changed, though not those that it only moved; or else `modules`. */
  targets: Target[];
  /** Its new modules that have no function, where those are not the targets already. */
  modules: Target[];
}

export async function findTargets(
  repository: Repository,
  code: Code,
  files: ChangedFile[],
): Promise<Targets> {
  const sources = files
    .filter(({ kind, path }) => kind === 'product' && languageOf(path))
    .slice(0, MOST_FILES);
  const [before, after] = await Promise.all([
    parseAll(
      repository,
      code.base,
      sources.filter((file) => file.before),
    ),
    parseAll(
      repository,
      code.head,
      sources.filter((file) => file.after?.mode.startsWith('100')),
    ),
  ]);
  const old = before.flatMap(({ functions }) => functions);
  const oldTexts = new Set(old.map(({ ownText }) => ownText));
  const oldNames = new Set(old.map(({ name }) => name));
  const inFile = ({ file, source }: Parsed) => ({
    file: file.path,
    inNewFile: !file.before,
    source,
  });

  const functions = after.flatMap((parsed) =>
    parsed.functions
      .filter(({ ownText, earlyReturn }) => earlyReturn && !oldTexts.has(ownText))
      .map(({ name, line, earlyReturn }) => ({
        ...inFile(parsed),
        label: `${parsed.file.path}:${line} ${name}`.trim(),
        isNew: !oldNames.has(name),
        earlyReturn,
      })),
  );
  const modules = after
    .filter((parsed) => !functions.some(({ file }) => file === parsed.file.path))
    .filter(({ file, source }) => !file.before && source.trim() && LOADS_WHEN_BLANK.test(file.path))
    .map((parsed) => ({ ...inFile(parsed), label: parsed.file.path, isNew: true }));
  return functions.length > 0 ? { targets: functions, modules } : { targets: modules, modules: [] };
}

export const emptied = (targets: Target[]): Replacement[] =>
  [...Map.groupBy(targets, ({ file }) => file)].map(([path, own]) => {
    const insertions = own.flatMap(({ earlyReturn }) => earlyReturn ?? []);
    const source = insertions.length > 0 ? (own[0]?.source ?? '') : '';
    return { path, to: `${withInsertions(source, insertions)}\n` };
  });
