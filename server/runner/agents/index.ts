import type { Attempt } from '../attempt/context';
import type { Workspace } from '../workspace/workspace';
import type { AgentEnding, Assignment } from './agent';
import { runClaudeCode } from './claude/claude-code';
import { runCli } from './cli';

export function runAgent(
  attempt: Attempt,
  workspace: Workspace,
  assignment: Assignment,
): Promise<AgentEnding> {
  const { agent, skill } = attempt.job;
  if (!agent) throw new Error(`No agent was frozen for ${skill.name}`);
  const detail = agent.scripted ? 'scripted, no model' : agent.model;
  attempt.log.note(`${skill.name}: ${agent.name}${detail ? ` (${detail})` : ''}`);
  switch (agent.type) {
    case 'claude-code':
      return runClaudeCode(attempt, workspace, agent, assignment);
    case 'api':
      // Loaded on demand: the AI SDK is large, and most runners never need it.
      return import('./api/api').then(({ runApi }) =>
        runApi(attempt, workspace, agent, assignment),
      );
    case 'cli':
      return runCli(attempt, workspace, agent, assignment);
  }
}
