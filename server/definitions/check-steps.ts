import { skillOf } from '../model/definitions/definitions';
import { describeGraphFault, sortGraph } from '../model/definitions/graph';
import type { WrittenStep } from '../model/definitions/workflow';
import { CONTEXT_NAMES } from '../text/expressions/references';
import { type Message, say } from '../text/message';
import { checkParameters } from './check-parameters';
import { type Scope, checkReferences } from './check-references';
import { checkStepWiring } from './check-wiring';
import { withSuggestion } from './suggest';
import type { Mistake } from './yaml-file';

export const sortSteps = (steps: WrittenStep[]) =>
  sortGraph(steps.map((step) => ({ id: step.id, dependsOn: step.depends_on, step })));

export function ancestorsOf(step: WrittenStep, siblings: WrittenStep[]): Set<string> {
  const found = new Set(step.depends_on);
  for (const id of found) {
    for (const further of siblings.find((each) => each.id === id)?.depends_on ?? []) {
      found.add(further);
    }
  }
  return found;
}

export interface Surroundings extends Scope {
  skillNames: string[];
  agentNames: string[];
}

/** Every mistake in a group that its schema cannot see. */
export function checkSteps(
  steps: WrittenStep[],
  at: PropertyKey[],
  surroundings: Surroundings,
): Mistake[] {
  const graph = sortSteps(steps);
  const own = steps.flatMap((step, index) => {
    const ancestors = ancestorsOf(step, steps);
    // In a loop, a step may read what a later one said in the round before.
    const sendsBackHere = (other: WrittenStep): boolean =>
      other.on_fail !== undefined && (other === step || ancestorsOf(other, steps).has(step.id));
    const loop = steps
      .filter(sendsBackHere)
      .flatMap((other) => [other.id, ...ancestorsOf(other, steps)]);
    const near = steps.map((other) => ({
      step: other,
      isEarlier: graph.kind !== 'sorted' || ancestors.has(other.id) || loop.includes(other.id),
    }));
    const scope = {
      ...surroundings,
      steps: [...near, ...surroundings.steps],
      hasItem: surroundings.hasItem || step.for_each !== undefined,
    };
    const mistakes = [
      ...checkStep(step, steps, scope),
      ...checkParameters(step, skillOf(scope, step)),
      ...checkReferences(step, scope),
      ...checkStepWiring(step, steps, scope),
    ];
    return [
      ...mistakes.map((mistake) => ({ ...mistake, at: [...at, index, ...mistake.at] })),
      ...(step.steps ? checkSteps(step.steps, [...at, index, 'steps'], scope) : []),
    ];
  });
  if (graph.kind === 'sorted' || graph.kind === 'unknown') return own;
  const culprit = graph.kind === 'cycle' ? graph.ids[0] : graph.id;
  return [
    {
      at: [...at, steps.findLastIndex(({ id }) => id === culprit)],
      message: describeGraphFault(graph),
    },
    ...own,
  ];
}

export const unknownAgent = (name: string, known: string[]): Message =>
  withSuggestion(say(`There is no agent "${name}".`, `没有名为“${name}”的智能体。`), name, known);

function* checkStep(
  step: WrittenStep,
  siblings: WrittenStep[],
  { skillNames, agentNames }: Surroundings,
): Generator<Mistake> {
  const ids = siblings.map(({ id }) => id);
  const unknownStep = (id: string): Message =>
    withSuggestion(
      say(`There is no step "${id}" in this group.`, `本组中没有步骤“${id}”。`),
      id,
      ids,
    );
  if (CONTEXT_NAMES.includes(step.id)) {
    yield {
      at: ['id'],
      message: say(
        `The id "${step.id}" is reserved. Choose another.`,
        `“${step.id}”是保留名称，请换一个。`,
      ),
    };
  }
  if (Boolean(step.skill) === Boolean(step.steps)) {
    yield {
      at: ['id'],
      message: say('A step has either a skill or steps.', '步骤必须且只能有 skill 或 steps 之一。'),
    };
  }
  if (step.optional && (!step.steps || step.for_each !== undefined)) {
    yield {
      at: ['optional'],
      message: say(
        'Only a group without for_each can be optional. Put this step into one.',
        '只有不带 for_each 的步骤组才能设为 optional。请把此步骤放入一个组中。',
      ),
    };
  }
  for (const [index, id] of step.depends_on.entries()) {
    if (!ids.includes(id)) yield { at: ['depends_on', index], message: unknownStep(id) };
  }
  if (step.upstream && !ids.includes(step.upstream)) {
    yield { at: ['upstream'], message: unknownStep(step.upstream) };
  }

  for (const to of [step.on_fail?.to, step.on_fail?.further?.to]) {
    if (to && !ids.includes(to)) yield { at: ['on_fail'], message: unknownStep(to) };
    else if (to && to !== step.id && !ancestorsOf(step, siblings).has(to)) {
      yield {
        at: ['on_fail'],
        message: say(
          `on_fail must name this step or one that it depends on, and "${to}" is neither.`,
          `on_fail 必须指向本步骤或其依赖的步骤，而“${to}”都不是。`,
        ),
      };
    }
  }
  if (step.skill && !skillNames.includes(step.skill)) {
    yield {
      at: ['skill'],
      message: withSuggestion(
        say(`There is no skill "${step.skill}".`, `没有名为“${step.skill}”的技能。`),
        step.skill,
        skillNames,
      ),
    };
  }
  if (step.agent && !agentNames.includes(step.agent)) {
    yield { at: ['agent'], message: unknownAgent(step.agent, agentNames) };
  }
}
