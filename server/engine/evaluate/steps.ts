import type { Step } from '../../model/definitions/workflow';
import { holds } from '../../text/expressions/condition';
import { digest, digestValue } from '../digest';
import { type StepState, isSettled, leadingChild } from '../step-state';
import { type Evaluation, type GroupInstance, type StepInstance, lookUpAt } from './evaluation';
import { evaluateList } from './for-each';
import { evaluateLeaf } from './leaf';
import { sendBack } from './send-back';
import { type Wiring, wiringOf } from './wiring';

export function evaluateSteps(evaluation: Evaluation, group: GroupInstance): StepState[] {
  for (const wiring of wiringOf(group.steps))
    group.stepStates.push(evaluateStep(evaluation, group, wiring));
  return group.stepStates;
}

export const lands = ({ snapshot }: Evaluation, step: Step): boolean =>
  step.steps?.some(({ skill }) => snapshot.definitions.skills[skill ?? '']?.effect === 'land') ??
  false;

// Plain loops: this runs for every step of every open story at each tick.
function evaluateStep(
  evaluation: Evaluation,
  group: GroupInstance,
  { step, source, needs, outside }: Wiring,
): StepState {
  const site = group.site.child(step.id);
  const { path } = site;
  for (const need of needs) {
    const needed = group.stepStates[need] as StepState;
    if (!isSettled(needed)) return site.pendingOn(step, needed.step.id);
  }
  const { notes, list } = evaluation.draft.node(path);
  const lister = source === undefined ? undefined : group.stepStates[source];
  const pending = lister && !isSettled(lister) ? site.pendingOn(step, lister.step.id) : undefined;
  if (pending && !list) return pending;

  // A new version of its list must not make every item stale, so that one is kept apart.
  const parts = [group.inputs, notes?.length];
  for (const need of needs) parts.push(group.stepStates[need]?.version);
  const inputs = site.digest('inputs', parts);
  const instance: StepInstance = {
    group,
    step,
    path,
    site,
    outside,
    inputs,
    notes: notes ? [...group.notes, ...notes] : group.notes,
    item: group.item,
  };
  const whole = lister ? digest(inputs, lister.version) : inputs;
  if (!pending && !isWanted(evaluation, instance, whole)) {
    return { path, step, status: 'skipped', version: whole };
  }

  const stepState =
    step.for_each === undefined
      ? evaluateInstance(evaluation, instance)
      : evaluateList(evaluation, instance, { revising: Boolean(pending), version: whole });
  if (pending && isSettled(stepState)) return { ...pending, children: stepState.children };
  return stepState.status === 'blocked' && stepState.failure !== undefined
    ? sendBack(evaluation, instance, stepState)
    : stepState;
}

/** Asked once for each set of inputs: in a loop, the answer changes when the later steps pass. */
function isWanted(evaluation: Evaluation, instance: StepInstance, inputs: string): boolean {
  if (instance.step.when === undefined) return true;
  const { condition } = evaluation.draft.node(instance.path);
  if (condition?.inputs === inputs) return condition.holds;
  const answer = holds(instance.step.when, lookUpAt(evaluation, instance));
  evaluation.draft.update(instance.path, { condition: { inputs, holds: answer } });
  return answer;
}

/** A step without `for_each`, or one item of a step that has it. */
export function evaluateInstance(evaluation: Evaluation, instance: StepInstance): StepState {
  const stepState = instance.step.steps
    ? evaluateGroup(evaluation, instance, instance.step.steps)
    : evaluateLeaf(evaluation, withParameters(evaluation, instance));
  if (stepState.status !== 'passed') return stepState;
  const { approved, plan } = evaluation.draft.node(instance.path);
  if (
    approved === stepState.version ||
    (!plan?.proposal && !holds(instance.step.human_review, lookUpAt(evaluation, instance)))
  ) {
    return stepState;
  }
  const gate: StepState = { ...stepState, status: 'gate', wait: { kind: 'gate' } };
  evaluation.asks.push(gate);
  return gate;
}

function withParameters(evaluation: Evaluation, instance: StepInstance): StepInstance {
  const { outside } = instance;
  return outside.length === 0
    ? instance
    : {
        ...instance,
        inputs: instance.site.digest('parameters', [
          instance.inputs,
          ...outside.map(lookUpAt(evaluation, instance)).map(digestValue),
        ]),
      };
}

function evaluateGroup(
  evaluation: Evaluation,
  { group: parent, step, path, site, inputs, notes, item }: StepInstance,
  steps: Step[],
): StepState {
  const own = item?.path === path ? item : undefined;
  const owner = lands(evaluation, step)
    ? { path, codeGeneration: own?.codeGeneration ?? parent.owner.codeGeneration, item: own }
    : parent.owner;
  const children = evaluateSteps(evaluation, {
    path,
    site,
    parent,
    steps,
    inputs,
    notes,
    owner,
    item,
    stepStates: [],
  });
  return summarize({ path, step }, children, inputs, () =>
    Object.fromEntries(children.map((child) => [child.step.id, child.outputs])),
  );
}

export function summarize(
  { path, step }: Pick<StepInstance, 'path' | 'step'>,
  children: StepState[],
  inputs: string,
  outputs: () => unknown,
): StepState {
  const leader = leadingChild(children);
  if (leader) {
    return {
      path,
      step,
      children,
      status: leader.status,
      wait: leader.wait,
      failure: leader.failure,
      item: undefined,
    };
  }
  return {
    path,
    step,
    children,
    status: 'passed',
    version: digest(inputs, children.map(({ version }) => version).join()),
    outputs: outputs(),
  };
}
