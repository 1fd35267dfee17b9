import { freeze } from '../../definitions/freeze';
import { Library } from '../../definitions/library';
import { readYaml } from '../../definitions/yaml-file';
import { type Definitions, skillNamed } from '../../model/definitions/definitions';
import { DEFAULT_WORKFLOW, allSteps, workflowSchema } from '../../model/definitions/workflow';
import { resolveSettings } from '../../model/settings/settings';
import { type Message, verbatim } from '../../text/message';

/**
 * The built-in workflows that a project's page offers, in their order. Each has a sample of its
 * name.
 */
export async function offeredWorkflows() {
  const library = await Library.of();
  const workflows = library
    .names('tasks')
    .map((name) => readYaml(library.task(name), workflowSchema).value);
  const offered = workflows.flatMap(({ name, title = verbatim(name), offer, inputs }) =>
    offer ? [{ ...offer, name, title, inputs: inputs.filter(({ required }) => required) }] : [],
  );
  return offered.sort((a, b) => a.position - b.position);
}

const skillsInOrder = (definitions: Definitions) =>
  allSteps(definitions.workflow.steps).flatMap(({ skill }) =>
    skill ? [skillNamed(definitions, skill)] : [],
  );

/** The roles that settings always list: the agents' skills in the default workflow. */
export async function usualRoles(): Promise<Record<string, Message>> {
  const library = await Library.of();
  const skills = skillsInOrder(freeze(library, library.task(DEFAULT_WORKFLOW), resolveSettings()));
  return Object.fromEntries(
    skills
      .filter(({ builtin }) => !builtin)
      .map(({ name, title = verbatim(name) }) => [name, title]),
  );
}
