import {
  type Definitions,
  agentNameFor,
  fallbackNameFor,
  resolverStep,
  secondCheckStep,
  skillNamed,
  skillOf,
} from '../model/definitions/definitions';
import {
  type LeafStep,
  type Step,
  type Workflow,
  type WrittenStep,
  allSteps,
  workflowSchema,
} from '../model/definitions/workflow';
import type { Settings } from '../model/settings/settings';
import { earlyDeliveryStep } from '../stories/early-delivery';
import { type Message, joinMessages } from '../text/message';
import { Refusal } from '../text/refusal';
import { unknownAgentNames } from './agent-names';
import { checkSteps, sortSteps, unknownAgent } from './check-steps';
import { checkWorkflowWiring } from './check-wiring';
import { withCodeReview } from './code-review';
import { withDeliveryGates } from './delivery-gates';
import { LAND, withLandings } from './landings';
import type { Library } from './library';
import { withBuiltInDefaults } from './titles';
import { checkTriggers } from './triggers';
import { withUsualWiring } from './usual-wiring';
import { type SourceFile, noting, readYaml } from './yaml-file';

type Skills = Definitions['skills'];

const isLeaf = (step: WrittenStep): step is LeafStep => Boolean(step.skill);

function loadSkills(library: Library, steps: LeafStep[], faults: Message[]): Skills {
  const names = [...new Set(steps.map(({ skill }) => skill))];
  const skills = names.flatMap((name) => noting(faults, () => library.skill(name)) ?? []);
  return Object.fromEntries(skills.map((skill) => [skill.name, skill]));
}

/** For steps that have been checked. */
function inOrder(steps: WrittenStep[], skills: Skills): Step[] {
  const graph = sortSteps(steps);
  return (graph.kind === 'sorted' ? graph.nodes : []).map(({ step }) => {
    if (!isLeaf(step)) {
      return { ...step, skill: undefined, steps: inOrder(step.steps ?? [], skills) };
    }
    // A writer that repairs what others find also goes on from its own unfinished work.
    const repairs =
      skillOf({ skills }, step)?.effect === 'write' &&
      steps.some(({ on_fail }) => on_fail?.to === step.id);
    // A conflict that arises after the report is resolved there, so that its gate shows it.
    const report =
      skillOf({ skills }, step)?.effect === 'deliver' && resolverStep(steps, skills)
        ? steps.find(
            (each) =>
              step.depends_on.includes(each.id) &&
              skillOf({ skills }, each)?.effect === 'integrate',
          )
        : undefined;
    const to = repairs ? step.id : report?.id;
    return { ...step, on_fail: step.on_fail ?? (to ? { to } : undefined) };
  });
}

/** Adds all that follows from a checked workflow and its skills. */
export function complete(
  library: Library,
  written: Workflow,
  skills: Skills,
): Pick<Definitions, 'workflow' | 'onRequest'> {
  const workflow = withUsualWiring(withBuiltInDefaults(library, written), { skills });
  const earlyDelivery = workflow.early_delivery && earlyDeliveryStep(workflow.steps, skills);
  return { workflow, onRequest: earlyDelivery ? [earlyDelivery] : [] };
}

/** A name that no file gives came from the dashboard or from the command line. */
function noSuchAgent(library: Library, name: string): Refusal {
  const places = unknownAgentNames(library, name);
  const fault = unknownAgent(name, library.names('agents'));
  return new Refusal(places.length > 0 ? joinMessages(places) : fault);
}

/** A checked workflow, with the skills and agents that it uses. */
export function freeze(
  library: Library,
  task: SourceFile,
  settings: Settings,
  forcedAgent?: string,
): Definitions {
  const { value: written, refuse } = readYaml(task, workflowSchema);
  const workflow = settings.code_review
    ? { ...written, steps: withCodeReview(written.steps) }
    : written;
  const faults: Message[] = [];
  const leaves = allSteps(workflow.steps).filter(isLeaf);
  const skills = loadSkills(library, leaves, faults);
  const secondChecks = leaves.flatMap(
    (step) => secondCheckStep(step, skillOf({ skills }, step)) ?? [],
  );
  const helpers = [...secondChecks, resolverStep(workflow.steps, skills) ?? []].flat();
  Object.assign(skills, loadSkills(library, helpers, faults));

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
    refuse([
      ...checkTriggers(workflow),
      ...checkWorkflowWiring(workflow, { skills }),
      ...checkSteps(workflow.steps, ['steps'], surroundings),
    ]),
  );
  if (faults.length > 0) throw new Refusal(joinMessages(faults));

  const agents: Definitions['agents'] = {};
  for (const step of [...leaves, ...helpers]) {
    const skill = skillNamed({ skills }, step.skill);
    if (skill.builtin) continue;
    const fallback = fallbackNameFor(skill, settings, forcedAgent);
    for (const name of [agentNameFor(step, skill, settings, forcedAgent), fallback ?? []].flat()) {
      const agent = library.agent(name);
      if (!agent) throw noSuchAgent(library, name);
      agents[name] = agent;
    }
  }
  const file = library.names('tasks').find((each) => library.task(each) === task);
  const name = file === undefined ? workflow.name : library.runName(file);
  const land = library.skill(LAND);
  const known = { ...skills, ...(land && { [LAND]: land }) };
  const steps = withLandings({ skills: known }, inOrder(workflow.steps, skills));
  if (allSteps(steps).some(({ skill }) => skill === LAND)) Object.assign(skills, known);
  const sorted = { ...workflow, name, steps };
  const definitions = {
    ...complete(library, sorted, skills),
    skills,
    agents,
    forcedAgent,
    ruleFiles: settings.rules && library.ruleFiles(),
  };
  return withDeliveryGates(library, definitions, settings);
}
