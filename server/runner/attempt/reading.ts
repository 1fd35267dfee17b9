import path from 'node:path';
import type { Code } from '../../model/run/outcome';
import { readIfThere } from '../../system/files';
import { pluck } from '../../text/expressions/references';
import { tidyPattern } from '../../text/file-patterns';
import { describeCoverage } from '../coverage/measure';
import type { Workspace } from '../workspace/workspace';
import type { Attempt } from './context';

const FILE_CHARACTERS = 16_000;
const ALL_CHARACTERS = 32_000;
/** The list of all stories is in each one's prompt, so a large plan would cost its size squared. */
const INDEX_CHARACTERS = 2000;
const MOST_PATHS = 120;
const REPOSITORY_FILES = 'repository files';
const CITED_PASSAGES = 'cited passages';
const COVERAGE_REPORT = 'coverage report';

/** All the files of a small repository. Of a large one, the story's folders, or else its top. */
function relevantPaths(files: string[], scope: string[]): string[] {
  if (files.length <= MOST_PATHS) return files;
  const folders = new Set(scope.map((pattern) => path.posix.dirname(tidyPattern(pattern))));
  const near = files.filter((file) => folders.has(path.posix.dirname(file)));
  const top = new Set(files.map((file) => /^(?:[^/]+\/){1,2}/.exec(file)?.[0] ?? file));
  return (near.length > 0 ? near : [...top]).slice(0, MOST_PATHS);
}

async function textOf(attempt: Attempt, workspace: Workspace, code: Code, name: string) {
  const { job, repository } = attempt;
  if (name === COVERAGE_REPORT) return describeCoverage(attempt, code);
  if (name === CITED_PASSAGES) {
    return [pluck(job.task.item?.value, ['citations']) ?? []].flat().join('\n\n');
  }
  if (name !== REPOSITORY_FILES) return readIfThere(path.join(workspace.input, name));
  return relevantPaths(await repository.listFiles(code.head), job.wired.scope ?? []).join('\n');
}

/**
 * What the role would spend its first turn on reading, as sections for its prompt. A long text stays
 * in the input folder.
 */
export async function gatherReading(
  attempt: Attempt,
  workspace: Workspace,
  code: Code,
): Promise<string[]> {
  const sections: string[] = [];
  const { agent } = attempt.job;
  const contextTokens = agent && 'context_tokens' in agent ? agent.context_tokens : Infinity;
  // At four characters to a token, that is an eighth of a small context.
  let room = Math.min(ALL_CHARACTERS, contextTokens / 2);
  for (const name of attempt.job.skill.reads ?? []) {
    const text = (await textOf(attempt, workspace, code, name))?.trim();
    const longest = name === 'stories.md' ? INDEX_CHARACTERS : FILE_CHARACTERS;
    if (!text || text.length > Math.min(longest, room)) continue;
    room -= text.length;
    sections.push(`## For you to read: ${name}\n\n<document>\n${text}\n</document>`);
  }
  return sections;
}
