import type { Agent } from '../../model/definitions/agent';
import type { Attempt } from '../attempt/context';
import type { Workspace } from '../workspace/workspace';
import { acpDriver } from './acp/driver';
import type { AgentEnding, Assignment, Capabilities, Driver } from './agent';
import { apiDriver } from './api/driver';
import { claudeCodeDriver } from './claude/claude-code';
import { cliDriver } from './cli';
import { codexDriver } from './codex/codex';

/** The only place that tells agents apart by their type. */
const DRIVERS: { [Type in Agent['type']]: Driver<Type> } = {
  'claude-code': claudeCodeDriver,
  codex: codexDriver,
  acp: acpDriver,
  api: apiDriver,
  cli: cliDriver,
};

function agentOf({ agent, skill }: Attempt['job']): Agent {
  if (!agent) throw new Error(`No agent was frozen for ${skill.name}`);
  return agent;
}

export const capabilitiesOf = (job: Attempt['job']): Capabilities =>
  DRIVERS[agentOf(job).type].capabilities;

export function runAgent(
  attempt: Attempt,
  workspace: Workspace,
  assignment: Assignment,
): Promise<AgentEnding> {
  const agent = agentOf(attempt.job);
  const detail = agent.scripted ? 'scripted, no model' : agent.model;
  attempt.log.note(`${attempt.job.skill.name}: ${agent.name}${detail ? ` (${detail})` : ''}`);
  const driver = DRIVERS[agent.type] as Driver<Agent['type']>;
  return driver.run(attempt, workspace, agent, assignment);
}
