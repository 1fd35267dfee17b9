import type { Agent } from '../../model/definitions/agent';
import type { Outcome } from '../../model/run/outcome';
import { type Message, say } from '../../text/message';
import type { Attempt } from '../attempt/context';
import type { Preview } from '../attempt/preview';
import type { Prompt } from '../attempt/prompt';
import { bashLimits } from '../checks/advice';
import { resolveVariables } from '../workspace/environment';
import { type Exit, describeExit } from '../workspace/launcher';
import type { Workspace } from '../workspace/workspace';

export interface Assignment {
  prompt: Prompt;
  /** The brief in parts, so that a conversation which goes on is not told one twice. */
  sections?: string[];
  preview: Preview;
  /**
   * Files that a merge left for the agent to mend, which it may change whatever its permissions.
   */
  conflicts?: string[];
  /** What the agent must mend in a result. A driver that can refuse one in mid-conversation asks. */
  objection?: (result: unknown) => Promise<string | undefined>;
}

/** A result is only what the agent claims. */
export type AgentEnding =
  { kind: 'result'; result: unknown } | Extract<Outcome, { kind: 'error' | 'stuck' | 'asked' }>;

export type RunAgent<Type extends Agent['type']> = (
  attempt: Attempt,
  workspace: Workspace,
  agent: Extract<Agent, { type: Type }>,
  assignment: Assignment,
) => Promise<AgentEnding>;

/** What the rest of the runner may need to know of an agent. */
export interface Capabilities {
  /** It says when it calls a tool or hears from its model, so silence means that it hangs. */
  reportsActivity: boolean;
  /** How it hands in its result. */
  resultBy: 'tool' | 'file';
  /** It looks at pages only through the browser that the runner gives it. */
  needsRunnersBrowser: boolean;
  /** Why it cannot be given that browser on this machine, if it cannot. */
  browserObstacle?: () => Promise<Message | undefined>;
}

export interface Driver<Type extends Agent['type']> {
  capabilities: Capabilities;
  run: RunAgent<Type>;
}

export function agentEnvironment(
  { job }: Attempt,
  workspace: Workspace,
  agent: Agent,
  { port, url, browser, env }: Preview,
): Record<string, string> {
  return {
    ...bashLimits(job),
    ...env,
    ...resolveVariables(job, agent.env),
    HARNESS_SKILL: job.skill.name,
    HARNESS_STORY: job.task.item?.id ?? '',
    HARNESS_ROUND: String(job.task.round),
    HARNESS_IN: workspace.input,
    HARNESS_OUT: workspace.output,
    PORT: String(port),
    ...(agent.model && { HARNESS_MODEL: agent.model }),
    ...(url && { HARNESS_PREVIEW_URL: url }),
    ...(browser && { HARNESS_BROWSER: browser }),
  };
}

/** For an agent that left no result. */
export function endingWithoutResult({ name }: Agent, exit: Exit): AgentEnding {
  const printed = describeExit(exit).slice(-1500);
  if (exit.kind === 'notStarted') {
    return {
      kind: 'stuck',
      reason: say(
        `The agent "${name}" could not be started (${printed}). Run "harness doctor", then resume.`,
        `无法启动智能体“${name}”（${printed}）。请运行“harness doctor”，处理后继续。`,
      ),
    };
  }
  if (exit.kind === 'timedOut') {
    return {
      kind: 'error',
      error: 'timeout',
      reason: say('The agent reached its time limit.', '智能体已达到时间上限。'),
    };
  }
  if (exit.code !== 0) {
    return {
      kind: 'error',
      error: 'crash',
      reason: say(`The agent crashed: ${printed}`, `智能体崩溃：${printed}`),
    };
  }
  return {
    kind: 'error',
    error: 'unusable',
    reason: say('The agent ended without giving a result.', '智能体结束时没有给出结果。'),
  };
}
