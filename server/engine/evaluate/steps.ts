import { skillOf } from '../../model/definitions/definitions';
import type { GroupStep, Step } from '../../model/definitions/workflow';
import { hasReviewers } from '../../model/people/review';
import { childPath } from '../../model/run/step-path';
import { holds } from '../../text/expressions/condition';
import { digest, digestValue } from '../digest';
import { type StepState, isSettled, summarize, versionOf } from '../step-state';
import { type Evaluation, type GroupInstance, type StepInstance, lookUpAt } from './evaluation';
import { evaluateList } from './for-each';
import { evaluateLeaf } from './leaf';
import { sendBack } from './send-back';
import { type Need, type StepLinks, linksOfGroup } from './step-links';

export function evaluateSteps(evaluation: Evaluation, group: GroupInstance): StepState[] {
  const links = linksOfGroup(group.steps);
  for (const each of links) group.stepStates.push(evaluateStep(evaluation, group, each));
  return group.stepStates;
}

const pendingOn = ({ wait }: Need, path: string, step: Step): StepState => ({
  path,
  step,
  status: 'pending',
  wait,
});

const stateOf = (group: GroupInstance, { position }: Need): StepState =>
  group.stepStates[position] as StepState;

function evaluateStep(
  evaluation: Evaluation,
  group: GroupInstance,
  { step, source, needs, outside }: StepLinks,
): StepState {
  const { replay } = group;
  const path = replay.call(childPath, group.path, step.id);
  // Most steps of a large run end here, so nothing is allocated for them.
  for (const need of needs) {
    if (!isSettled(stateOf(group, need))) return replay.call(pendingOn, need, path, step);
  }

  // While the step that makes its list is redone, a for_each goes on with the list that it has.
  const { notes, list } = evaluation.draft.list(path);
  const lister = source && stateOf(group, source);
  const pending = lister && !isSettled(lister) ? pendingOn(source, path, step) : undefined;
  if (pending && !list) return pending;

  // A new version of its list must not make every item stale, so that one is kept out of `inputs`.
  const versions = needs.map((need) => stateOf(group, need).version);
  const inputs = replay.call(digest, group.inputs, notes?.length, ...versions);
  const version = lister ? digest(inputs, lister.version) : inputs;
  const instance: StepInstance = {
    group,
    step,
    path,
    outside,
    inputs,
    notes: notes ? [...group.notes, ...notes] : group.notes,
    item: group.item,
  };
  if (!pending && !isWanted(evaluation, instance, version)) {
    return { path, step, status: 'skipped', version };
  }

  const stepState =
    step.for_each === undefined
      ? evaluateInstance(evaluation, instance)
      : evaluateList(evaluation, instance, {
          revising: Boolean(pending),
          version,
          evaluateInstance,
        });
  if (pending && isSettled(stepState)) return { ...pending, children: stepState.children };
  if (step.optional && stepState.status === 'blocked') {
    return { path, step, status: 'skipped', version, wait: stepState.wait };
  }
  const hasFailed = stepState.status === 'blocked' && stepState.failure !== undefined;
  return hasFailed ? sendBack(evaluation, instance, stepState) : stepState;
}

/** Asked once for each set of inputs: in a loop, the answer changes when the later steps pass. */
function isWanted(evaluation: Evaluation, instance: StepInstance, inputs: string): boolean {
  const { step, path } = instance;
  if (step.when === undefined) return true;
  const { condition } = evaluation.draft.step(path);
  if (condition?.inputs === inputs) return condition.holds;
  const answer = holds(step.when, lookUpAt(evaluation, instance));
  evaluation.draft.update(path, { condition: { inputs, holds: answer } });
  return answer;
}

/** A step without `for_each`, or one item of a step that has it. */
function evaluateInstance(evaluation: Evaluation, instance: StepInstance): StepState {
  const { step } = instance;
  const stepState = step.steps
    ? evaluateGroup(evaluation, instance, step)
    : evaluateLeaf(evaluation, {
        ...instance,
        step,
        inputs: inputsWithParameters(evaluation, instance),
      });
  if (stepState.status !== 'passed') return stepState;

  const node = evaluation.draft.leaf(instance.path);
  if (node.approved === stepState.version) return stepState;
  const needsReview =
    evaluation.snapshot.protocol.awaitsReview(node) ||
    hasReviewers(evaluation.snapshot.settings.reviews, step) ||
    holds(step.human_review, lookUpAt(evaluation, instance));
  if (!needsReview) return stepState;
  const gate: StepState = { ...stepState, status: 'gate', wait: { kind: 'gate' } };
  evaluation.asks.push(gate);
  return gate;
}

function inputsWithParameters(evaluation: Evaluation, instance: StepInstance): string {
  const { inputs, outside } = instance;
  if (outside.length === 0) return inputs;
  return digest(inputs, ...outside.map(lookUpAt(evaluation, instance)).map(digestValue));
}

function evaluateGroup(
  evaluation: Evaluation,
  instance: StepInstance,
  { steps }: GroupStep,
): StepState {
  const { group: parent, path, inputs, notes, item } = instance;
  const ownItem = item?.path === path ? item : undefined;
  const lands = steps.some(
    (step) => skillOf(evaluation.snapshot.definitions, step)?.effect === 'land',
  );
  const codeGeneration = (ownItem ?? parent.owner).codeGeneration;
  const owner = lands ? { path, codeGeneration, item: ownItem } : parent.owner;
  const children = evaluateSteps(evaluation, {
    path,
    parent,
    steps,
    inputs,
    notes,
    owner,
    item,
    stepStates: [],
    replay: (item ?? parent).replay,
  });
  return summarize(instance, children, () => ({
    version: versionOf(inputs, children),
    outputs: Object.fromEntries(children.map((child) => [child.step.id, child.outputs])),
  }));
}
