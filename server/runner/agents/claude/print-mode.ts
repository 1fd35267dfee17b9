import fs from 'node:fs/promises';
import path from 'node:path';
import { resultJsonSchema } from '../../../stories/guards/result';
import { claudeCommand } from '../../../system/programs';
import type { Attempt } from '../../attempt/context';
import type { Launch } from '../../workspace/launcher';
import type { Workspace } from '../../workspace/workspace';
import type { AgentEnding } from '../agent';
import { withClaudeSignIn } from './sign-in';

export const isClaude = (command: string): boolean => path.basename(command) === 'claude';

/**
 * Runs a `cli` agent that is `claude --print`. The sandbox hides the user's own sign-in and settings,
 * so it gets the harness's sign-in, and may edit its workspace.
 */
export async function inPrintMode(
  attempt: Attempt,
  workspace: Workspace,
  request: Launch & { input: string; env: Record<string, string> },
  run: (request: Launch) => Promise<AgentEnding>,
): Promise<AgentEnding> {
  const folder = await fs.mkdtemp(path.join(workspace.scratch, 'claude-'));
  const permissions = {
    defaultMode: 'acceptEdits',
    additionalDirectories: [workspace.input, workspace.output],
  };
  await fs.writeFile(path.join(folder, 'settings.json'), JSON.stringify({ permissions }));
  const schema = JSON.stringify(resultJsonSchema(attempt.job.skill));
  return withClaudeSignIn(attempt, request.env, async (env, proxy) => {
    const ending = await run({
      ...request,
      command: request.command === 'claude' ? claudeCommand() : request.command,
      env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', CLAUDE_CONFIG_DIR: folder, ...env },
      writable: [folder],
      input: `${request.input}\nInstead of writing result.json, you may end your answer with its JSON: ${schema}\n`,
    });
    const hasCrashed = ending.kind === 'error' && ending.error === 'crash';
    return (hasCrashed ? proxy.lastFailure() : undefined) ?? ending;
  });
}
