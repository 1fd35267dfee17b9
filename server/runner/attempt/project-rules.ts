import path from 'node:path';
import type { Repository } from '../../git/repository';

const RULE_FILE = /^(?:AGENTS\.md|(?:\.claude\/)?CLAUDE\.md|\.claude\/rules\/.+\.md)$/;
const FOLDER_RULES = /\/(?:AGENTS|CLAUDE)\.md$/;
const IMPORT = /(?<=^|\s)@([\w./-]*\w)/g;
const MAX_FILES = 200;

/** Where the input folder holds the rules of single folders. */
const RULES_FOLDER = 'rules';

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
 * `uploaded` stands in for a missing AGENTS.md.
 */
export async function readRules(
  repository: Repository,
  commit: string,
  uploaded?: string,
): Promise<Rules> {
  const key = `${commit} ${uploaded}`;
  const rules = known.get(key) ?? (await gatherRules(repository, commit, uploaded));
  if (known.size >= COMMITS_KEPT) known.clear();
  known.set(key, rules);
  return rules;
}

async function gatherRules(
  repository: Repository,
  commit: string,
  uploaded?: string,
): Promise<Rules> {
  const tracked = new Set(await repository.listFiles(commit));
  const wanted = new Set(
    [...tracked]
      .filter((file) => RULE_FILE.test(file))
      .sort((a, b) => Number(a.startsWith('.')) - Number(b.startsWith('.'))),
  );
  const texts = new Map<string, string>(
    uploaded && !tracked.has('AGENTS.md') ? [[uploaded, 'AGENTS.md']] : [],
  );
  for (const file of wanted) {
    const text = ((await repository.readFile(commit, file)) ?? '').trim();
    const beside = (name: string): string => path.posix.join(path.posix.dirname(file), name);
    // Git stores a link as its target's name.
    const isLink = tracked.has(beside(text));
    const named = isLink ? [text] : [...text.matchAll(IMPORT)].map((match) => match[1] ?? '');
    for (const target of named.map(beside)) {
      if (tracked.has(target) && wanted.size < MAX_FILES) wanted.add(target);
    }
    if (text && !isLink && !texts.has(text)) texts.set(text, file);
  }
  const local = [...tracked]
    .filter((file) => FOLDER_RULES.test(file) && !wanted.has(file))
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
