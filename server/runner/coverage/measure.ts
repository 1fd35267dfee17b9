import fs from 'node:fs/promises';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Code } from '../../model/run/outcome';
import { isWithin } from '../../system/files';
import { isSourceFile } from '../../text/source-files';
import type { Attempt } from '../attempt/context';
import { kindOf } from '../audit/file-kinds';
import { childEnvironment } from '../workspace/environment';
import { launch, shell } from '../workspace/launcher';
import { withServices } from '../workspace/services';
import { ensureSetup } from '../workspace/setup';
import type { Workspace } from '../workspace/workspace';
import { type Uncovered, describeLines, readCoverageReport } from './formats';
import { scriptsIn, unrunLines } from './v8';

const REPORTS =
  '**/{lcov.info,*.lcov,coverage-final.json,coverage.xml,*cobertura*.xml,jacoco*.xml,coverage.out,cover.out}';
const LARGEST_REPORT_BYTES = 50_000_000;
const MOST_FILES = 40;
const LINE_CHARACTERS = 200;

/** The tests made these files, so one that leads out of its folder is not read. */
async function readAll(folder: string, pattern: string): Promise<string[]> {
  const root = await fs.realpath(folder);
  const exclude = ['**/node_modules', '**/venv'];
  const texts: string[] = [];
  for await (const entry of fs.glob(pattern, { cwd: root, exclude, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const file = await fs.realpath(path.join(entry.parentPath, entry.name));
    if (!isWithin(root, file) || (await fs.stat(file)).size > LARGEST_REPORT_BYTES) continue;
    texts.push(await fs.readFile(file, 'utf8'));
  }
  return texts;
}

/** Node and Go measure coverage when they are asked through the environment. */
async function runTests(attempt: Attempt, workspace: Workspace, command: string): Promise<void> {
  const { GOFLAGS = '' } = childEnvironment(attempt.job);
  const asking = {
    NODE_V8_COVERAGE: workspace.output,
    GOFLAGS: `${GOFLAGS} -coverprofile=coverage.out`.trim(),
  };
  attempt.log.note(`coverage: ${command}`);
  await withServices(attempt, (services) =>
    launch(attempt, workspace, { ...shell(command), env: { ...asking, ...services } }),
  );
}

async function measuredByNode(
  { repository }: Attempt,
  { tree, output }: Workspace,
  commit: string,
  files: string[],
): Promise<Uncovered> {
  const all = (await readAll(output, 'coverage-*.json')).flatMap(scriptsIn);
  const byUrl = Map.groupBy(all, ({ url }) => url);
  const root = await fs.realpath(tree);
  const found: Uncovered = [];
  for (const file of files) {
    const scripts = byUrl.get(pathToFileURL(path.join(root, file)).href);
    const lines = scripts && unrunLines((await repository.readFile(commit, file)) ?? '', scripts);
    if (lines) found.push([file, lines]);
  }
  return found;
}

async function measure(attempt: Attempt, code: Code, files: string[]): Promise<Uncovered> {
  const { coverage, test } = attempt.job.settings.checks;
  const command = coverage ?? test;
  return attempt.machine.workspaces.use(attempt, 'check', code, async (workspace) => {
    const setupFailure = await ensureSetup(attempt, workspace, code.head);
    if (command && setupFailure === undefined) await runTests(attempt, workspace, command);
    const reported = (await readAll(workspace.tree, REPORTS)).flatMap(readCoverageReport);
    return reported.length > 0 ? reported : measuredByNode(attempt, workspace, code.head, files);
  });
}

/** A report names a file from the machine's root, from its module, or from a source folder. */
const isSameFile = (reported: string, file: string): boolean =>
  `/${reported}`.endsWith(`/${file}`) || file.endsWith(`/${reported}`);

/** Runs the project's tests on a clean checkout, and says which lines they leave out. */
export async function describeCoverage(attempt: Attempt, code: Code): Promise<string> {
  const files = (await attempt.repository.listFiles(code.head)).filter(
    (file) => isSourceFile(file) && kindOf(file, new Set()) === 'product',
  );
  const uncovered = await measure(attempt, code, files);
  if (uncovered.length === 0) {
    return "The project's tests left no coverage report. Make one in /tmp with its test runner, if that can.";
  }
  const task = JSON.stringify(attempt.job.task.values);
  const named = files.filter((file) => task.includes(file));
  const byName = Map.groupBy(uncovered, ([reported]) => path.posix.basename(reported));
  const lines = [...new Set([...named, ...files])].flatMap((file) => {
    const own = byName.get(path.posix.basename(file))?.filter(([each]) => isSameFile(each, file));
    if (!own?.length) return named.includes(file) ? `- ${file}: not in the report` : [];
    const missed = describeLines(own.flatMap(([, each]) => each));
    return missed ? `- ${file}: ${missed}`.slice(0, LINE_CHARACTERS) : [];
  });
  return `Lines that no test runs:\n${lines.slice(0, MOST_FILES).join('\n') || 'None.'}`;
}
