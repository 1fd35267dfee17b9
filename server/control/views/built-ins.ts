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
  const offered = library.names('tasks').flatMap((file) => {
    const task = library.task(file);
    const { name, title, description, offer, inputs } = readYaml(task, workflowSchema).value;
    if (!offer) return [];
    return {
      name,
      title: title ?? verbatim(name),
      position: offer.position,
      hint: offer.hint ?? description,
      inputs: inputs.filter(({ required }) => required),
      needsDocument: offer.document,
    };
  });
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
