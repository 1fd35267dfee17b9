import { errorText, say } from '../../text/message';
import { outputFiles, readOutput } from '../attempt/artifacts';
import type { Workspace } from '../workspace/workspace';
import type { AgentEnding } from './agent';

export const RESULT_FILE = 'result.json';

/** What the agent left in its output folder as its result, if anything. */
export async function readResultFile(workspace: Workspace): Promise<AgentEnding | undefined> {
  if (!(await outputFiles(workspace)).includes(RESULT_FILE)) return undefined;
  try {
    return {
      kind: 'result',
      result: JSON.parse(new TextDecoder().decode(await readOutput(workspace, RESULT_FILE))),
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
}
