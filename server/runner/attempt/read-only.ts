import { say } from '../../text/message';
import type { AgentEnding } from '../agents/agent';
import { watchEdits } from '../workspace/edits';
import type { Workspace } from '../workspace/workspace';
import type { Attempt } from './context';
import { pluck } from '../../text/expressions/references';

const FILES_NAMED = 10;

/** Runs an agent that does not write. If its skill is read-only, a pass cannot rest on lost edits. */
export async function withoutEdits(
  attempt: Attempt,
  workspace: Workspace,
  run: () => Promise<AgentEnding>,
): Promise<AgentEnding> {
  const { name, readOnly } = attempt.job.skill;
  if (!readOnly) return run();
  const edits = await watchEdits(attempt, workspace);
  const ending = await run();
  if (ending.kind !== 'result' || pluck(ending.result, ['status']) !== 'PASS') return ending;
  const files = (await edits()).slice(0, FILES_NAMED).join(', ');
  if (!files) return ending;
  return {
    kind: 'error',
    error: 'unusable',
    reason: say(
      `The skill ${name} does not write, so its changes to ${files} would be lost. Leave the checkout as it is. If the task needs these changes, give FAIL and say that skill.yaml needs "effect: write"; for throwaway files it needs "scratch: true".`,
      `技能 ${name} 不写入代码，它对 ${files} 的改动会丢失。若要保留改动，请在 skill.yaml 中添加“effect: write”；若只是临时文件，请添加“scratch: true”。`,
    ),
  };
}
