import path from 'node:path';
import type { Agent } from '../../model/definitions/agent';
import { packageFile } from '../../system/package-root';
import type { Attempt } from '../attempt/context';
import { type Launch, launch, succeeded } from '../workspace/launcher';
import type { Workspace } from '../workspace/workspace';
import {
  type AgentEnding,
  type Driver,
  type RunAgent,
  agentEnvironment,
  endingWithoutResult,
} from './agent';
import { inPrintMode, isClaude } from './claude/print-mode';
import { readPrinted } from './printed-result';
import { readResultFile } from './result-file';

/** More than the largest result. */
const STDOUT_CHARACTERS = 12_000_000;

/** Lets a definition name its checkout, the Node that runs the harness, and files that ship with it. */
const locate = ({ tree }: Workspace, word: string): string =>
  word
    .replaceAll('${TASK_WORKDIR}', () => tree)
    .replaceAll('${HARNESS_NODE}', () => process.execPath)
    .replaceAll('${HARNESS_PRESETS}', () => packageFile('server/presets'));

function startingIn(workspace: Workspace, workingDir = '', request: Launch): Launch {
  const folder = path.resolve(workspace.tree, locate(workspace, workingDir));
  if (folder === workspace.tree) return request;
  const args = ['-c', 'cd "$0" && exec "$@"', folder, request.command, ...request.args];
  return { ...request, command: 'sh', args };
}

async function runProgram(
  attempt: Attempt,
  workspace: Workspace,
  agent: Extract<Agent, { type: 'cli' }>,
  request: Launch,
): Promise<AgentEnding> {
  let stdout = '';
  const exit = await launch(attempt, workspace, {
    ...startingIn(workspace, agent.working_dir, request),
    copyStdout: (text) => (stdout = (stdout + text).slice(-STDOUT_CHARACTERS)),
  });
  if (!succeeded(exit)) return endingWithoutResult(agent, exit);
  const inFile = await readResultFile(workspace);
  if (inFile) return inFile;
  const printed = readPrinted(attempt.job.skill, stdout);
  switch (printed.kind) {
    case 'result':
      return printed;
    case 'failure':
      return endingWithoutResult(agent, { kind: 'exited', code: 1, tail: printed.text });
    case 'nothing':
      return endingWithoutResult(agent, exit);
  }
}

/** Any program: the prompt on standard input, the result in a file or on standard output. */
const run: RunAgent<'cli'> = (attempt, workspace, agent, { prompt, preview }) => {
  const request = {
    command: locate(workspace, agent.command),
    args: agent.args.map((word) => locate(workspace, word)),
    env: agentEnvironment(attempt, workspace, agent, preview),
    input: `${prompt.role}\n\n${prompt.brief}\n`,
  };
  const start = (given: Launch) => runProgram(attempt, workspace, agent, given);
  return isClaude(agent.command) ? inPrintMode(attempt, workspace, request, start) : start(request);
};

export const cliDriver: Driver<'cli'> = {
  run,
  capabilities: { reportsActivity: false, resultBy: 'file', needsRunnersBrowser: false },
};
