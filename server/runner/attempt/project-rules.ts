import path from 'node:path';
import { type Entry, listEntries } from '../../git/changes';
import type { Repository } from '../../git/repository';

const RULE_FILES = ['AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md'];
const RULE_FOLDER = '.claude/rules';
const LINK = '120000';
const MAX_LINKS = 8;
const FOLDER_RULES = /\/(?:AGENTS|CLAUDE)\.md$/;
const IMPORT = /(?<=^|\s)@([\w./-]*\w)/g;
const MAX_FILES = 200;

/** Where the input folder holds the rules of single folders. */
export const RULES_FOLDER = 'rules';

export interface Rules {
  /** For every prompt. */
  text?: string;
  /** The rules of single folders, by their path in the input folder. */
  files: Record<string, string>;
}

/** The steps of a story, and stories side by side, start from the same few commits. */
const known = new Map<string, Rules>();
const COMMITS_KEPT = 32;

/**
 * The project's rules at a commit that the story's agents have not written: its rule files, and the
 * files of the repository that they link to or import with `@`.
 * `uploaded` stands in for a missing AGENTS.md, and `folder` is the project's in the repository.
 */
export async function readRules(
  repository: Repository,
  commit: string,
  uploaded?: string,
  folder?: string,
): Promise<Rules> {
  const key = JSON.stringify([commit, uploaded, folder]);
  const rules = known.get(key) ?? (await gatherRules(repository, commit, uploaded, folder));
  if (known.size >= COMMITS_KEPT) known.clear();
  known.set(key, rules);
  return rules;
}

const pathsDownTo = (file: string): string[] =>
  file.split('/').map((_, index, parts) => parts.slice(0, index + 1).join('/'));

/** Where each path leads once its links are followed, which git stores as their targets' names. */
function linkFollower(repository: Repository, commit: string, entries: Map<string, Entry>) {
  return async function follow(file: string, hops = 0): Promise<string> {
    const link = pathsDownTo(file).find((start) => entries.get(start)?.mode === LINK);
    if (!link || hops === MAX_LINKS) return file;
    const target = (await repository.readFile(commit, link)) ?? '';
    if (path.posix.isAbsolute(target)) return target;
    const rest = file.slice(link.length);
    return follow(
      path.posix.join(path.posix.dirname(link), target + rest).replace(/\/$/, ''),
      hops + 1,
    );
  };
}

async function gatherRules(
  repository: Repository,
  commit: string,
  uploaded?: string,
  folder?: string,
): Promise<Rules> {
  const entries = await listEntries(repository, commit);
  const follow = linkFollower(repository, commit, entries);
  const isFile = (file: string): boolean => entries.get(file)?.mode.startsWith('100') ?? false;
  const wanted = new Set<string>();
  const want = async (file: string): Promise<void> => {
    const real = await follow(file);
    if (isFile(real) && wanted.size < MAX_FILES) wanted.add(real);
  };
  // From the top down to the project's folder, so that the nearest rules have the last word.
  for (const level of ['.', ...(folder ? pathsDownTo(folder) : [])]) {
    for (const name of RULE_FILES) await want(path.posix.join(level, name));
    const folders = new Set([await follow(path.posix.join(level, RULE_FOLDER))]);
    for (const inside of folders) {
      for (const [file, { mode }] of entries) {
        if (!file.startsWith(`${inside}/`)) continue;
        if (file.endsWith('.md')) await want(file);
        else if (mode === LINK) folders.add(await follow(file));
      }
    }
  }
  const hasOwn = entries.has(path.posix.join(folder ?? '.', 'AGENTS.md'));
  const texts = new Map<string, string>(uploaded && !hasOwn ? [[uploaded, 'AGENTS.md']] : []);
  for (const file of wanted) {
    const text = ((await repository.readFile(commit, file)) ?? '').trim();
    for (const [, name = ''] of text.matchAll(IMPORT)) {
      await want(path.posix.join(path.posix.dirname(file), name));
    }
    if (text && !texts.has(text)) texts.set(text, file);
  }
  const local = [...entries.keys()]
    .filter((file) => FOLDER_RULES.test(file) && isFile(file) && !wanted.has(file))
    .filter((file) => !folder || file.startsWith(`${folder}/`))
    .slice(0, MAX_FILES);
  const parts = [...texts].map(([text, file]) => `<!-- ${file} -->\n${text}`);
  const files: Rules['files'] = {};
  for (const file of local) {
    files[`${RULES_FOLDER}/${file}`] = (await repository.readFile(commit, file)) ?? '';
  }
  if (local.length > 0) {
    parts.push(
      `Some folders have rules of their own. Before you work in one, read them in the input folder, not in the checkout: ${Object.keys(files).join(', ')}.`,
    );
  }
  return { text: parts.join('\n\n') || undefined, files };
}
