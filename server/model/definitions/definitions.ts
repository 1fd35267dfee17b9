import type { Settings } from '../settings/settings';
import type { Agent } from './agent';
import { modelFor } from './agent-products';
import type { Skill } from './skill';
import { type LeafStep, type Workflow, type WrittenStep, allSteps } from './workflow';

/** Everything that a run executes, frozen when it starts. Steps are sorted, dependencies first. */
export interface Definitions {
  workflow: Workflow;
  /** Steps outside the workflow's order, such as an early delivery. */
  onRequest: LeafStep[];
  skills: Record<string, Skill>;
  agents: Record<string, Agent>;
  /** Set by `--agent`: does every agent step, whatever the files say. */
  forcedAgent?: string;
  /** The scripts that the project's rules may run. */
  ruleFiles?: Record<string, string>;
}

export function skillNamed({ skills }: Pick<Definitions, 'skills'>, name: string): Skill {
  const skill = skills[name];
  if (!skill) throw new Error(`The skill ${name} was not frozen with the run`);
  return skill;
}

/** A group has none. */
export const skillOf = (
  { skills }: Pick<Definitions, 'skills'>,
  { skill }: Pick<WrittenStep, 'skill'>,
): Skill | undefined => (skill === undefined ? undefined : skills[skill]);

export function agentNameFor(
  step: LeafStep,
  skill: Skill,
  settings: Settings,
  forcedAgent?: string,
): string {
  return (
    forcedAgent ?? step.agent ?? settings.roles[skill.name]?.agent ?? skill.agent ?? settings.agent
  );
}

/** Who stands in for the agent of a role while that one is paused. */
export const fallbackNameFor = (
  skill: Skill,
  settings: Settings,
  forcedAgent?: string,
): string | undefined => (forcedAgent ? undefined : settings.roles[skill.name]?.fallback);

/** The agent for a step, with the model that its role asks for. */
export function agentFor(
  definitions: Definitions,
  settings: Settings,
  step: LeafStep,
): Agent | undefined {
  const skill = skillNamed(definitions, step.skill);
  const agent = skill.builtin
    ? undefined
    : definitions.agents[agentNameFor(step, skill, settings, definitions.forcedAgent)];
  const asked = settings.roles[skill.name]?.model ?? skill.model;
  return agent && { ...agent, model: modelFor(agent, asked) };
}

/**
 * The agent for one attempt. `agent` names the one that the engine chose, and `model` is the
 * stronger one. A fallback keeps its own model, since the role's is the first agent's.
 */
export function agentForAttempt(
  definitions: Definitions,
  settings: Settings,
  step: LeafStep,
  chosen: { agent?: string; model?: string },
): Agent | undefined {
  const usual = agentFor(definitions, settings, step);
  if (!usual) return undefined;
  const skill = skillNamed(definitions, step.skill);
  const usualName = agentNameFor(step, skill, settings, definitions.forcedAgent);
  return chosen.agent === undefined || chosen.agent === usualName
    ? { ...usual, model: modelFor(usual, chosen.model) }
    : definitions.agents[chosen.agent];
}

/** The `second_check` of a step's skill, as a step of its own. */
export function secondCheckStep(step: LeafStep, skill: Skill | undefined): LeafStep | undefined {
  return (
    skill?.second_check && {
      ...step,
      skill: 'second-check',
      agent: skill.second_check.agent ?? step.agent ?? skill.agent,
    }
  );
}

/** The first step in which an agent writes code. */
function firstWriter(steps: WrittenStep[], skills: Definitions['skills']): LeafStep | undefined {
  return allSteps(steps).find((step): step is LeafStep => {
    const skill = skillOf({ skills }, step);
    return skill?.effect === 'write' && !skill.builtin;
  });
}

/**
 * Who resolves conflicts with the base branch, as a step of its own. Only a workflow in which agents
 * write code, and which reports before it delivers, has one.
 */
export function resolverStep(
  steps: WrittenStep[],
  skills: Definitions['skills'],
): LeafStep | undefined {
  const writer = firstWriter(steps, skills);
  const reports = steps.some((step) => skillOf({ skills }, step)?.effect === 'integrate');
  return reports && writer ? { ...writer, skill: 'merge-resolver' } : undefined;
}

export function secondCheckFor(
  definitions: Definitions,
  settings: Settings,
  step: LeafStep,
): { skill: Skill; agent?: Agent } | undefined {
  const check = secondCheckStep(step, skillOf(definitions, step));
  return (
    check && {
      skill: skillNamed(definitions, check.skill),
      agent: agentFor(definitions, settings, check),
    }
  );
}
