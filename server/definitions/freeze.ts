import {
  type Definitions,
  agentNameFor,
  secondCheckStep,
  skillNamed,
} from '../model/definitions/definitions';
import { type Step, allSteps, workflowSchema } from '../model/definitions/workflow';
import type { Settings } from '../model/settings/settings';
import { type Message, joinMessages } from '../text/message';
import { Refusal } from '../text/refusal';
import { checkSteps, sortSteps, unknownAgent } from './check-steps';
import type { Library } from './library';
import { checkTriggers } from './triggers';
import { type SourceFile, noting, readYaml } from './yaml-file';

/** A checked workflow, with the skills and agents that it uses. */
export function freeze(
  library: Library,
  task: SourceFile,
  settings: Settings,
  forcedAgent?: string,
): Definitions {
  const { value: workflow, refuse } = readYaml(task, workflowSchema);
  const faults: Message[] = [];
  const load = (steps: Step[]): Definitions['skills'] =>
    Object.fromEntries(
      [...new Set(steps.map(({ skill }) => skill ?? ''))]
        .flatMap((name) => noting(faults, () => library.skill(name)) ?? [])
        .map((skill) => [skill.name, skill]),
    );
  const written = allSteps(workflow.steps).filter(({ skill }) => skill);
  const skills = load(written);
  const checks = written.flatMap((step) => secondCheckStep(step, skills[step.skill ?? '']) ?? []);
  Object.assign(skills, load(checks));

  const agentNames = library.names('agents');
  const surroundings = {
    skills,
    skillNames: library.names('skills'),
    agentNames,
    steps: [],
    hasItem: false,
    inputs: workflow.inputs.map(({ name }) => name),
  };
  noting(faults, () =>
    refuse([...checkTriggers(workflow), ...checkSteps(workflow.steps, ['steps'], surroundings)]),
  );
  if (faults.length > 0) throw new Refusal(joinMessages(faults));

  const agents: Definitions['agents'] = {};
  for (const step of [...written, ...checks]) {
    const skill = skillNamed({ skills }, step.skill);
    if (skill.builtin) continue;
    const name = agentNameFor(step, skill, settings, forcedAgent);
    const agent = library.agent(name);
    if (!agent) throw new Refusal(unknownAgent(name, agentNames));
    agents[name] = agent;
  }
  return {
    workflow: { ...workflow, steps: inOrder(workflow.steps, skills) },
    skills,
    agents,
    forcedAgent,
    ruleFiles: settings.rules && library.ruleFiles(),
  };
}

function inOrder(steps: Step[], skills: Definitions['skills']): Step[] {
  const graph = sortSteps(steps);
  return (graph.kind === 'sorted' ? graph.nodes : []).map(({ step }) => {
    // A writer that repairs what others find also goes on from its own unfinished work.
    const repairs =
      skills[step.skill ?? '']?.effect === 'write' &&
      steps.some(({ on_fail }) => on_fail?.to === step.id);
    return {
      ...step,
      on_fail: step.on_fail ?? (repairs ? { to: step.id } : undefined),
      steps: step.steps && inOrder(step.steps, skills),
    };
  });
}
