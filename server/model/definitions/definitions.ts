import type { Settings } from '../settings/settings';
import type { Agent } from './agent';
import type { Skill } from './skill';
import type { Step, Workflow } from './workflow';

/** Everything that a run executes, frozen when it starts. Steps are sorted, dependencies first. */
export interface Definitions {
  workflow: Workflow;
  skills: Record<string, Skill>;
  agents: Record<string, Agent>;
  /** Set by `--agent`: does every agent step, whatever the files say. */
  forcedAgent?: string;
  /** The scripts that the project's rules may run. */
  ruleFiles?: Record<string, string>;
}

export function skillNamed(
  { skills }: Pick<Definitions, 'skills'>,
  name: string | undefined,
): Skill {
  const skill = skills[name ?? ''];
  if (!skill) throw new Error(`The skill ${name} was not frozen with the run`);
  return skill;
}

export function agentNameFor(
  step: Step,
  skill: Skill,
  settings: Settings,
  forcedAgent?: string,
): string {
  return (
    forcedAgent ?? step.agent ?? settings.roles[skill.name]?.agent ?? skill.agent ?? settings.agent
  );
}

/** The agent for a step, with the model that its role asks for. */
export function agentFor(
  definitions: Definitions,
  settings: Settings,
  step: Step,
): Agent | undefined {
  const skill = skillNamed(definitions, step.skill);
  const agent = skill.builtin
    ? undefined
    : definitions.agents[agentNameFor(step, skill, settings, definitions.forcedAgent)];
  return (
    agent && { ...agent, model: settings.roles[skill.name]?.model ?? skill.model ?? agent.model }
  );
}

/** The `second_check` of a step's skill, as a step of its own. */
export function secondCheckStep(step: Step, skill: Skill | undefined): Step | undefined {
  return (
    skill?.second_check && {
      ...step,
      skill: 'second-check',
      agent: skill.second_check.agent ?? step.agent ?? skill.agent,
    }
  );
}

export function secondCheckFor(
  definitions: Definitions,
  settings: Settings,
  step: Step,
): { skill: Skill; agent?: Agent } | undefined {
  const check = secondCheckStep(step, definitions.skills[step.skill ?? '']);
  return (
    check && {
      skill: skillNamed(definitions, check.skill),
      agent: agentFor(definitions, settings, check),
    }
  );
}
