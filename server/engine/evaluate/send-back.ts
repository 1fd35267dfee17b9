import { childPath } from '../../model/run/step-path';
import { describeWait } from '../../model/run/wait';
import { holds } from '../../text/expressions/condition';
import { isRecord } from '../../text/expressions/references';
import { say } from '../../text/message';
import { digest } from '../digest';
import { judgeProgress } from '../policy/progress';
import type { StepState } from '../step-state';
import { type Evaluation, type StepInstance, lookUpAt } from './evaluation';

/** A gate on a failure: approving it overrules the verdict, rejecting it grants more rounds. */
function leaveToPerson(evaluation: Evaluation, failed: StepState): StepState {
  if (evaluation.draft.step(failed.path).approved === failed.version) {
    return { ...failed, status: 'passed', wait: undefined, failure: undefined };
  }
  const gate: StepState = { ...failed, status: 'gate', wait: { kind: 'gate' } };
  evaluation.asks.push(gate);
  return gate;
}

/**
 * A failed step starts the next round at its `on_fail`, or stays blocked when its rounds are used
 * up.
 */
export function sendBack(
  evaluation: Evaluation,
  instance: StepInstance,
  failed: StepState,
): StepState {
  const { group, step, path } = instance;
  if (!step.on_fail || !failed.wait) return failed;
  const { draft } = evaluation;
  const { further } = step.on_fail;
  const goesFurther = further && holds(further.when, lookUpAt(evaluation, instance));
  const target = goesFurther ? further.to : step.on_fail.to;
  const to = childPath(group.path, target);
  const round = draft.round(group.path);
  const allowedFrom = draft.group(group.path).allowedFrom ?? 1;
  const reason = describeWait(failed.wait);
  const nameInChinese = step.title?.zh ?? step.id;

  const failures = (draft.step(to).notes ?? []).filter(
    (note) => note.kind === 'failure' && note.round > allowedFrom,
  );
  const trips = failures.filter((note) => note.from === path);
  const { max } = step.on_fail;
  if (
    max === undefined
      ? round - allowedFrom + 1 >= evaluation.snapshot.settings.max_rounds
      : trips.length >= max
  ) {
    if (step.on_fail.then === 'ask' && failed.version) return leaveToPerson(evaluation, failed);
    const exhausted = say(
      `Still failing in round ${round}, at ${step.id}: ${reason.en}`,
      `第 ${round} 轮仍未通过“${nameInChinese}”：${reason.zh}`,
    );
    return { ...failed, wait: { kind: 'blocked', reason: exhausted } };
  }

  // A loop whose author gave it a number of trips gets them all.
  const faults =
    max === undefined && isRecord(failed.outputs)
      ? evaluation.snapshot.protocol.faultsOf(failed.outputs, failed.failure ?? '')
      : [];
  const names = new Map(faults.map((fault) => [digest(fault), fault.split('\n')[0]]));
  const progress = judgeProgress(
    [...names.keys()],
    failures,
    evaluation.snapshot.settings.stronger_model !== undefined,
  );
  if (progress.kind === 'stalled') {
    const name = names.get(progress.fault);
    const { rounds } = progress;
    const stalled = say(
      `No progress: "${name}" has failed ${rounds} rounds running, at ${step.id}. ${reason.en}`,
      `没有进展：“${name}”已连续 ${rounds} 轮未通过“${nameInChinese}”。${reason.zh}`,
    );
    return { ...failed, wait: { kind: 'blocked', reason: stalled } };
  }

  draft.update(group.path, { round: round + 1 });
  draft.addNote(to, {
    kind: 'failure',
    from: path,
    text: failed.failure ?? reason.en,
    round: round + 1,
    faults: [...names.keys()],
    stronger: progress.kind === 'needsStronger' || undefined,
  });
  draft.events.push({ type: 'sentBack', path, to, round: round + 1, reason });
  evaluation.again = true;
  const title = group.steps.find(({ id }) => id === target)?.title;
  return { path, step, status: 'pending', wait: { kind: 'step', step: target, title } };
}
