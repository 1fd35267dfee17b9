import type { LeafStep } from '../../model/definitions/workflow';
import type { Hold } from '../../model/run/hold';
import type { LeafNode } from '../../model/run/node-state';
import { answerLead } from '../../model/run/note';
import { ROOT, childPath, isWithin, parentPath } from '../../model/run/step-path';
import { lift } from '../policy/providers';
import { type Change, Draft, type RunState, stepNodes } from '../state';
import { type StepState, descendants } from '../step-state';
import { asNote } from './messages';

/** What a person did, and in which words. */
export interface Act {
  by: string;
  text?: string;
}

/** An item's path has one more segment than its step's. */
const groupOf = ({ path, item }: StepState): string => parentPath(item ? parentPath(path) : path);

/** A person's word always starts the next round, with a fresh allowance. */
function nextRound(
  draft: Draft,
  stepState: StepState,
  to: string,
): { target: string; round: number } {
  const group = groupOf(stepState);
  const round = draft.round(group) + 1;
  draft.update(group, { round, allowedFrom: round });
  return { target: childPath(group, to), round };
}

const sameRound = (draft: Draft, stepState: StepState): { target: string; round: number } => ({
  target: stepState.path,
  round: draft.round(groupOf(stepState)),
});

export function approve(state: RunState, { path, version }: StepState, act: Act): Change {
  const draft = new Draft(state);
  draft.update(path, { approved: version });
  draft.events.push({ type: 'approved', path, ...act });
  return draft;
}

export function reject(state: RunState, gate: StepState, act: Required<Act>): Change {
  const draft = new Draft(state);
  const { target, round } = gate.step.on_fail
    ? nextRound(draft, gate, gate.step.on_fail.to)
    : sameRound(draft, gate);
  draft.addNote(target, { kind: 'rejection', from: gate.path, text: act.text, round });
  draft.events.push({ type: 'rejected', path: gate.path, ...act });
  return draft;
}

/** What a person's answer means, where the harness and not an agent asked the question. */
export interface Ruling {
  /** The command that the agent asked about may be run. */
  allowsCommand?: boolean;
  /** The step that was cut off has had its effect, and is not to run again. */
  countsAsDone?: boolean;
}

export function answer(
  state: RunState,
  asking: StepState,
  act: Required<Act>,
  ruling: Ruling = {},
): Change {
  const draft = new Draft(state);
  const { path, wait } = asking;
  const { question = '', command } = wait?.kind === 'question' ? wait : {};
  const { result } = draft.leaf(path);
  if (result && ruling.countsAsDone) {
    draft.update(path, { result: { ...result, verdict: { kind: 'passed', outputs: {} } } });
  } else {
    draft.addNote(path, {
      kind: 'answer',
      from: path,
      text: answerLead(question) + act.text,
      round: draft.round(groupOf(asking)),
      ...(command && { command: { text: command, granted: ruling.allowsCommand ?? false } }),
    });
  }
  draft.events.push({ type: 'answered', path, ...act });
  return draft;
}

/** Runs a step again. One whose rounds were used up goes back to its `on_fail`. */
export const retry = (state: RunState, stepState: StepState, act: Act): Change =>
  retryIn(new Draft(state), stepState, act);

function retryIn(draft: Draft, stepState: StepState, act: Act): Change {
  const { path, step, failure } = stepState;
  const goesBack = failure !== undefined && step.on_fail;
  const { target, round } = goesBack
    ? nextRound(draft, stepState, goesBack.to)
    : sameRound(draft, stepState);
  if (goesBack) draft.addNote(target, { kind: 'failure', from: path, text: failure, round });
  draft.addNote(target, { kind: 'retry', from: path, text: act.text ?? '', round });
  draft.events.push({ type: 'retried', path, ...act });
  return draft;
}

function resetIn(draft: Draft, path: string, skipped: boolean): void {
  const { generation = 0 } = draft.item(path);
  draft.update(path, {
    generation: generation + 1,
    skipped,
    stopped: undefined,
    allowedFrom: draft.round(path),
  });
}

/** Starts an unlanded item afresh, or leaves it out. Either way, what was built on it is redone. */
export function resetItem(
  state: RunState,
  { path }: StepState,
  how: 'restarted' | 'skipped',
  act: Act,
): Change {
  const draft = new Draft(state);
  if (draft.item(path).landed) return draft;
  resetIn(draft, path, how === 'skipped');
  draft.events.push({ type: how, path, ...act });
  return draft;
}

/** Leaves items out although they may have landed. `head` is the run's head without their work. */
export function dropItems(state: RunState, paths: string[], head: string, act: Act): Change {
  const draft = new Draft(state);
  draft.head = head;
  for (const path of paths) {
    draft.update(path, { landed: undefined, finished: undefined });
    resetIn(draft, path, true);
    draft.events.push({ type: 'dropped', path, ...act });
  }
  return draft;
}

export function halt(
  state: RunState,
  hold: Extract<Hold, { kind: 'paused' | 'cancelled' }>,
): Change {
  const draft = new Draft(state);
  draft.update(ROOT, { halt: hold });
  draft.events.push({ type: hold.kind, path: ROOT, by: hold.by });
  return draft;
}

/** Blocked by its surroundings. A step that was asked for once is not run later, unasked. */
export const isResumable = ({ step, wait, children, failure }: StepState): boolean =>
  wait?.kind === 'blocked' &&
  !wait.byPerson &&
  !children &&
  failure === undefined &&
  !step.onRequest;

/**
 * Lifts a pause, and tries again what its surroundings stopped. Work that used up its rounds, or
 * that a person stopped, needs a retry of its own.
 */
export function resume(state: RunState, steps: StepState[], act: Act): Change {
  const draft = new Draft(state);
  const { halt: halted, providers = {} } = draft.run;
  if (halted?.kind === 'cancelled') return draft;
  if (halted || Object.values(providers).some(({ pause }) => pause)) {
    draft.update(ROOT, {
      halt: undefined,
      providers: Object.fromEntries(
        Object.entries(providers).map(([agent, provider]) => [agent, lift(provider)]),
      ),
    });
    draft.events.push({ type: 'resumed', path: ROOT, ...act });
  }
  for (const stepState of descendants(steps)) {
    if (isResumable(stepState)) retryIn(draft, stepState, act);
  }
  return draft;
}

/** Ends an item's attempts, keeping their edits, and starts no other until a person says so. */
export function stop(
  state: RunState,
  { path }: StepState,
  act: Act,
  taken?: NonNullable<LeafNode['stopped']>['taken'],
): Change {
  const draft = new Draft(state);
  draft.update(path, { stopped: { by: act.by, taken } });
  draft.events.push({ type: taken ? 'taken' : 'stopped', path, ...act });
  return draft;
}

function release(draft: Draft, trail: StepState[]): void {
  for (const { path } of trail) {
    if (draft.step(path).stopped) draft.update(path, { stopped: undefined });
  }
}

/** Lets a stopped item go on from where it was. `trail` leads from the top of the run to it. */
export function carryOn(state: RunState, trail: StepState[], act: Act): Change {
  const draft = new Draft(state);
  release(draft, trail);
  draft.events.push({ type: 'resumed', path: trail.at(-1)?.path ?? ROOT, ...act });
  return draft;
}

/**
 * Does a step again whatever became of it, and so all that follows it, in a new round with a fresh
 * allowance.
 */
export function redo(
  state: RunState,
  trail: StepState[],
  act: Act,
  byHand?: LeafNode['byHand'],
): Change {
  const draft = new Draft(state);
  const target = trail.at(-1) as StepState;
  const group = groupOf(target);
  const round = draft.round(group) + 1;
  release(draft, trail);
  // The coder would otherwise start the new round without knowing what had failed.
  for (const { path, failure, step } of trail.at(-2)?.children ?? []) {
    if (failure !== undefined && step.on_fail?.to === target.step.id && !byHand) {
      draft.addNote(target.path, { kind: 'failure', from: path, text: failure, round });
    }
  }
  draft.update(group, { round, allowedFrom: round });
  draft.update(target.path, { byHand });
  draft.addNote(target.path, { kind: 'retry', from: target.path, text: act.text ?? '', round });
  draft.events.push({ type: byHand ? 'handedBack' : 'retried', path: target.path, ...act });
  return draft;
}

/**
 * Each step's attempt ends, and the next one starts from its edits with these words. No round is
 * spent.
 */
export function tell(state: RunState, working: StepState[], act: Required<Act>): Change {
  const draft = new Draft(state);
  for (const stepState of working) {
    const round = draft.round(groupOf(stepState));
    draft.addNote(stepState.path, asNote(stepState.path, act.text, round));
    draft.events.push({ type: 'messaged', path: stepState.path, ...act });
  }
  return draft;
}

/** Starts one of the steps that run only on request. */
export function requestStep(state: RunState, { id }: LeafStep): Change {
  const draft = new Draft(state);
  draft.addNote(id, { kind: 'retry', from: id, text: '', round: draft.round(ROOT) });
  return draft;
}

/** Nothing in a landed item is done again, unless it is dropped first. */
export const hasLanded = (state: RunState, path: string): boolean =>
  [...stepNodes(state)].some(([each, { landed }]) => landed && isWithin(path, each));
