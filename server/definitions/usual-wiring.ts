import { type Definitions, skillOf } from '../model/definitions/definitions';
import type { Skill } from '../model/definitions/skill';
import type { StepWiring } from '../model/definitions/wiring';
import type { Step, Workflow } from '../model/definitions/workflow';

type Skills = Pick<Definitions, 'skills'>;

const ITEMS_OWN_FILES = 'item.files';

const outputOfType = (skill: Skill | undefined, wanted: string): string | undefined =>
  skill?.outputs.find(({ type }) => type === wanted)?.name;

/** The ids of the steps that run once, and whose skill `fits`. */
function idsWhere(skills: Skills, steps: Step[], fits: (skill: Skill) => boolean): string[] {
  const fitting = steps.filter((step) => {
    const skill = skillOf(skills, step);
    return step.for_each === undefined && skill !== undefined && fits(skill);
  });
  return fitting.map(({ id }) => id);
}

function usualScope(skills: Skills, steps: Step[]): string[] {
  const naming = idsWhere(skills, steps, ({ outputs }) =>
    outputs.some(({ name }) => name === 'files'),
  );
  return [ITEMS_OWN_FILES, ...naming.map((id) => `${id}.files`)];
}

function usualLinks(skills: Skills, skill: Skill | undefined, siblings: Step[]): StepWiring {
  if (skill?.builtin === 'audit') {
    return { claim: idsWhere(skills, siblings, ({ effect }) => effect === 'write') };
  }
  if (outputOfType(skill, 'list[criterion]')) {
    return { audit: idsWhere(skills, siblings, ({ builtin }) => builtin === 'audit') };
  }
  return {};
}

function wireSteps(skills: Skills, steps: Step[], scope = usualScope(skills, steps)): Step[] {
  return steps.map((step) => {
    const gate = step.gate ?? /^\$\{config\.gates\.(\w+)\}$/.exec(String(step.human_review))?.[1];
    if (!step.steps) {
      return {
        ...step,
        gate,
        wiring: { scope, ...usualLinks(skills, skillOf(skills, step), steps), ...step.wiring },
      };
    }
    const innerScope = step.wiring?.scope ?? usualScope(skills, step.steps);
    return {
      ...step,
      gate,
      wiring: { scope: innerScope },
      steps: wireSteps(skills, step.steps, innerScope),
    };
  });
}

function usualPlan(skills: Skills, steps: Step[]): string | undefined {
  for (const step of steps) {
    const field = outputOfType(skillOf(skills, step), 'list[story]');
    if (field && step.for_each === undefined) return `${step.id}.${field}`;
  }
  return undefined;
}

/**
 * Fills in each link that a workflow leaves out, by the conventions in docs/reference/workflows.md.
 * This is the only place that guesses: from here on, only `wiring` is read.
 */
export function withUsualWiring(workflow: Workflow, skills: Skills): Workflow {
  const { steps } = workflow;
  const [baseline] = idsWhere(skills, steps, ({ builtin }) => builtin === 'preflight');
  return {
    ...workflow,
    wiring: { baseline, plan: usualPlan(skills, steps), ...workflow.wiring },
    steps: wireSteps(skills, steps),
  };
}
