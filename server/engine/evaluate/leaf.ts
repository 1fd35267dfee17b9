import { skillNamed } from '../../model/definitions/definitions';
import type { Wait } from '../../model/run/wait';
import { type Values, fill } from '../../text/expressions/references';
import type { Result, Setback } from '../state';
import type { Standing } from '../step-state';
import { type Place, type Walk, lookUpAt, wakeBy } from './evaluation';
import { waitWhileHeld, waitWhileStopped } from './holds';
import { joinQueue } from './merge-queue';
import { codeOf, offerAt } from './ready';
import { waitForUpstream } from './upstream';

/** A step that runs a skill. */
export function walkLeaf(walk: Walk, place: Place): Standing {
  const { path, step, inputs } = place;
  const { result, attempt, setback: lastSetback } = walk.draft.node(path);
  const current = result?.inputs === inputs ? result : undefined;
  const stopped =
    current && current.verdict.kind !== 'asked' ? undefined : waitWhileStopped(walk, place);
  if (stopped) return standingAfter(place, stopped);
  if (current) return fromResult(walk, place, current);
  const given = givenOutputs(walk, place);
  if (given) return passWithoutAttempt(walk, place, given);

  const skill = skillNamed(walk.snapshot.definitions, step.skill);
  const isRunning = attempt?.inputs === inputs;
  const standing: Standing = isRunning
    ? { path, step, status: 'running' }
    : { path, step, status: 'ready', wait: { kind: 'slot' } };
  if (isRunning) {
    walk.running.set(attempt.id, attempt);
  } else {
    const setback = lastSetback?.inputs === inputs ? lastSetback : undefined;
    const wait =
      waitAfter(walk, setback) ??
      waitForUpstream(walk, place, skill, setback?.next.kind === 'afterLanding') ??
      waitWhileHeld(walk, place, skill);
    if (wait) return standingAfter(place, wait);
    if (skill.effect !== 'land') walk.offers.push(offerAt(walk, place));
  }
  if (skill.effect !== 'land') return standing;

  const code = codeOf(walk, place);
  if (!code) return passWithoutAttempt(walk, place, {});
  joinQueue(walk, place, isRunning, code);
  return standing;
}

const standingAfter = ({ path, step }: Place, wait: Wait): Standing => ({
  path,
  step,
  status: wait.kind === 'blocked' ? 'blocked' : 'waiting',
  wait,
});

function waitAfter(walk: Walk, setback: Setback | undefined): Wait | undefined {
  if (setback?.next.kind === 'block') return { kind: 'blocked', reason: setback.reason };
  if (setback?.next.kind !== 'retry' || setback.next.at <= walk.now) return undefined;
  wakeBy(walk, setback.next.at);
  return { kind: 'retry', at: setback.next.at, cause: setback.reason };
}

function givenOutputs(walk: Walk, place: Place): Values | undefined {
  if (!place.step.given || place.notes.length > 0) return undefined;
  const outputs = fill(place.step.given, lookUpAt(walk, place)) as Values;
  return Object.values(outputs).every((value) => value !== undefined && value !== null)
    ? outputs
    : undefined;
}

function passWithoutAttempt(walk: Walk, place: Place, outputs: Values): Standing {
  const result: Result = {
    version: place.inputs,
    inputs: place.inputs,
    verdict: { kind: 'passed', outputs },
  };
  walk.draft.update(place.path, { result });
  return fromResult(walk, place, result);
}

function fromResult(walk: Walk, { path, step }: Place, { version, verdict }: Result): Standing {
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
      const standing: Standing = {
        path,
        step,
        version,
        status: 'question',
        wait: { kind: 'question', question: verdict.question, command: verdict.command },
      };
      walk.asks.push(standing);
      return standing;
    }
  }
}
