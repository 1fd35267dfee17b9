import { skillNamed } from '../../model/definitions/definitions';
import type { Result, RetryState } from '../../model/run/node-state';
import type { Wait } from '../../model/run/wait';
import { type Values, fill } from '../../text/expressions/references';
import type { StepState } from '../step-state';
import { type Evaluation, type LeafInstance, lookUpAt, wakeBy } from './evaluation';
import { waitWhileHeld, waitWhileStopped } from './holds';
import { joinQueue } from './merge-queue';
import { codeOf, readyEntryAt } from './ready';
import { waitForUpstream } from './upstream';

/** A step that runs a skill. */
export function evaluateLeaf(evaluation: Evaluation, instance: LeafInstance): StepState {
  const { path, step, inputs } = instance;
  const { result, attempt, retryState: lastRetryState } = evaluation.draft.leaf(path);
  const current = result?.inputs === inputs ? result : undefined;
  const stopped =
    current && current.verdict.kind !== 'asked'
      ? undefined
      : waitWhileStopped(evaluation, instance);
  if (stopped) return waitingState(instance, stopped);
  if (current) return fromResult(evaluation, instance, current);
  const given = givenOutputs(evaluation, instance);
  if (given) return passWithoutAttempt(evaluation, instance, given);

  const skill = skillNamed(evaluation.snapshot.definitions, step.skill);
  const isRunning = attempt?.inputs === inputs;
  const stepState: StepState = isRunning
    ? { path, step, status: 'running' }
    : { path, step, status: 'ready', wait: { kind: 'slot' } };
  if (isRunning) {
    // Its commits hold its dependencies', which must not land through it once they leave the queue.
    const wait = skill.effect === 'land' && waitForUpstream(evaluation, instance, skill, false);
    if (wait) return waitingState(instance, wait);
    evaluation.running.set(attempt.id, attempt);
  } else {
    const retryState = lastRetryState?.inputs === inputs ? lastRetryState : undefined;
    const wait =
      waitAfter(evaluation, retryState) ??
      waitForUpstream(evaluation, instance, skill, retryState?.next.kind === 'afterLanding') ??
      waitWhileHeld(evaluation, instance, skill);
    if (wait) return waitingState(instance, wait);
    if (skill.effect !== 'land') evaluation.readyEntries.push(readyEntryAt(evaluation, instance));
  }
  if (skill.effect !== 'land') return stepState;

  const code = codeOf(evaluation, instance);
  if (!code) return passWithoutAttempt(evaluation, instance, {});
  joinQueue(evaluation, instance, isRunning, code);
  return stepState;
}

const waitingState = ({ path, step }: LeafInstance, wait: Wait): StepState => ({
  path,
  step,
  status: wait.kind === 'blocked' ? 'blocked' : 'waiting',
  wait,
});

function waitAfter(evaluation: Evaluation, retryState: RetryState | undefined): Wait | undefined {
  if (retryState?.next.kind === 'block') return { kind: 'blocked', reason: retryState.reason };
  if (retryState?.next.kind !== 'retry' || retryState.next.at <= evaluation.now) return undefined;
  wakeBy(evaluation, retryState.next.at);
  return { kind: 'retry', at: retryState.next.at, cause: retryState.reason };
}

function givenOutputs(evaluation: Evaluation, instance: LeafInstance): Values | undefined {
  if (!instance.step.given || instance.notes.length > 0) return undefined;
  const outputs = fill(instance.step.given, lookUpAt(evaluation, instance)) as Values;
  return Object.values(outputs).every((value) => value !== undefined && value !== null)
    ? outputs
    : undefined;
}

function passWithoutAttempt(
  evaluation: Evaluation,
  instance: LeafInstance,
  outputs: Values,
): StepState {
  const result: Result = {
    version: instance.inputs,
    inputs: instance.inputs,
    verdict: { kind: 'passed', outputs },
  };
  evaluation.draft.update(instance.path, { result });
  return fromResult(evaluation, instance, result);
}

function fromResult(
  evaluation: Evaluation,
  { path, step }: LeafInstance,
  { version, verdict }: Result,
): StepState {
  switch (verdict.kind) {
    case 'passed':
      return { path, step, version, status: 'passed', outputs: verdict.outputs };
    case 'failed':
      return {
        path,
        step,
        version,
        status: 'blocked',
        outputs: verdict.outputs,
        wait: { kind: 'blocked', reason: verdict.reason },
        failure: verdict.detail,
      };
    case 'stuck':
      return {
        path,
        step,
        version,
        status: 'blocked',
        wait: { kind: 'blocked', reason: verdict.reason, badInput: verdict.badInput },
      };
    case 'asked': {
      const stepState: StepState = {
        path,
        step,
        version,
        status: 'question',
        wait: { kind: 'question', question: verdict.question, command: verdict.command },
      };
      evaluation.asks.push(stepState);
      return stepState;
    }
  }
}
