import type { Skill } from '../model/definitions/skill';
import {
  type Step,
  type Workflow,
  type WrittenStep,
  workflowSchema,
} from '../model/definitions/workflow';
import type { Library } from './library';
import { readYaml } from './yaml-file';

function titled(steps: Step[], originals: WrittenStep[] = []): Step[] {
  return steps.map((step) => {
    const original = originals.find(({ id }) => id === step.id);
    const title = step.title ?? original?.title;
    return step.steps
      ? { ...step, title, steps: titled(step.steps, original?.steps) }
      : { ...step, title };
  });
}

/**
 * A team's copy of a built-in workflow keeps the titles of the steps that it has kept, and whether
 * it can be delivered early.
 */
export function withBuiltInDefaults(library: Library, workflow: Workflow): Workflow {
  const file = library.builtIn.get(`tasks/${workflow.name}.yaml`);
  if (!file) return workflow;
  const original = readYaml(file, workflowSchema).value;
  return {
    ...workflow,
    early_delivery: workflow.early_delivery ?? original.early_delivery,
    steps: titled(workflow.steps, original.steps),
  };
}

/** Gives a skill the titles of today's built-in one of its name. */
export function withTitlesOf(original: Skill | undefined, skill: Skill): Skill {
  if (!original) return skill;
  const { title, review_title } = original;
  const titleOf = (artifact: string) =>
    original.artifacts.find(({ name }) => name === artifact)?.title;
  const artifacts = skill.builtin
    ? original.artifacts
    : skill.artifacts.map((artifact) => ({ ...artifact, title: titleOf(artifact.name) }));
  return { ...skill, title, review_title, artifacts };
}
