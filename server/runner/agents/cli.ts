import { packageFile } from '../../system/package-root';
import { errorText, say } from '../../text/message';
import { outputFiles, readOutput } from '../attempt/artifacts';
import { launch, succeeded } from '../workspace/launcher';
import { type Driver, type RunAgent, agentEnvironment, endingWithoutResult } from './agent';

/** Lets a definition name the Node that runs the harness, and files that ship with it. */
const locate = (word: string): string =>
  word
    .replaceAll('${HARNESS_NODE}', () => process.execPath)
    .replaceAll('${HARNESS_PRESETS}', () => packageFile('server/presets'));

/** Any program: the prompt on standard input, the result in a file. */
const run: RunAgent<'cli'> = async (attempt, workspace, agent, { prompt, preview }) => {
  const env = agentEnvironment(attempt, workspace, agent, preview);
  const exit = await launch(attempt, workspace, {
    command: locate(agent.command),
    args: agent.args.map(locate),
    env,
    input: `${prompt.role}\n\n${prompt.brief}\n`,
  });
  if (!succeeded(exit) || !(await outputFiles(workspace)).includes('result.json')) {
    return endingWithoutResult(agent, exit);
  }
  try {
    return {
      kind: 'result',
      result: JSON.parse(new TextDecoder().decode(await readOutput(workspace, 'result.json'))),
    };
  } catch (error) {
    return {
      kind: 'error',
      error: 'unusable',
      reason: say(
        `result.json is not valid JSON: ${errorText(error)}`,
        `result.json 不是有效的 JSON：${errorText(error)}`,
      ),
    };
  }
};

export const cliDriver: Driver<'cli'> = {
  run,
  capabilities: { reportsActivity: false, resultBy: 'file', needsRunnersBrowser: false },
};
