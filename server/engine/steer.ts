import { isYes } from '../model/command-request';
import { childPath, parentPath } from '../model/step-path';
import { resultByAnswer } from './cut-off';
import type { Standing } from './standing';
import { type Change, Draft, type RunState } from './state';

/** What a person did, and in which words. */
export interface Act {
  by: string;
  text?: string;
}

/** An item's path has one more segment than its step's. */
export const groupOf = ({ path, item }: Standing): string =>
  parentPath(item ? parentPath(path) : path);

/** A person's word always starts the next round, with a fresh allowance. */
function nextRound(
  draft: Draft,
  standing: Standing,
  to: string,
): { target: string; round: number } {
  const group = groupOf(standing);
  const round = draft.round(group) + 1;
  draft.update(group, { round, allowedFrom: round });
  return { target: childPath(group, to), round };
}

const sameRound = (draft: Draft, standing: Standing): { target: string; round: number } => ({
  target: standing.path,
  round: draft.round(groupOf(standing)),
});

export function approve(state: RunState, { path, version }: Standing, act: Act): Change {
  const draft = new Draft(state);
  draft.update(path, { approved: version });
  draft.events.push({ type: 'approved', path, ...act });
  return draft;
}

export function reject(state: RunState, gate: Standing, act: Required<Act>): Change {
  const draft = new Draft(state);
  const { target, round } = gate.step.on_fail
    ? nextRound(draft, gate, gate.step.on_fail.to)
    : sameRound(draft, gate);
  draft.addNote(target, { kind: 'rejection', from: gate.path, text: act.text, round });
  draft.events.push({ type: 'rejected', path: gate.path, ...act });
  return draft;
}

export function answer(state: RunState, asking: Standing, act: Required<Act>): Change {
  const draft = new Draft(state);
  const question = asking.wait?.kind === 'question' ? asking.wait.question : '';
  const { target, round } = sameRound(draft, asking);
  const command = asking.wait?.kind === 'question' &&
    asking.wait.command && { text: asking.wait.command, granted: isYes(act.text) };
  const result = resultByAnswer(draft.node(asking.path).result, act.text);
  if (result) draft.update(asking.path, { result });
  else {
    draft.addNote(target, {
      kind: 'answer',
      from: asking.path,
      text: `Question: ${question}\n\nAnswer: ${act.text}`,
      round,
      ...(command && { command }),
    });
  }
  draft.events.push({ type: 'answered', path: asking.path, ...act });
  return draft;
}

/** Runs a step again. One whose rounds were used up goes back to its `on_fail`. */
export const retry = (state: RunState, standing: Standing, act: Act): Change =>
  retryIn(new Draft(state), standing, act);

export function retryIn(draft: Draft, standing: Standing, act: Act): Change {
  const { path, step, failure } = standing;
  const goesBack = failure !== undefined && step.on_fail;
  const { target, round } = goesBack
    ? nextRound(draft, standing, goesBack.to)
    : sameRound(draft, standing);
  if (goesBack) draft.addNote(target, { kind: 'failure', from: path, text: failure, round });
  draft.addNote(target, { kind: 'retry', from: path, text: act.text ?? '', round });
  draft.events.push({ type: 'retried', path, ...act });
  return draft;
}

/** Starts an unlanded item afresh, or leaves it out. Either way, what was built on it is redone. */
export function resetItem(
  state: RunState,
  { path }: Standing,
  how: 'restarted' | 'skipped',
  act: Act,
): Change {
  const draft = new Draft(state);
  const { generation = 0, landed } = draft.node(path);
  if (landed) return draft;
  draft.update(path, {
    generation: generation + 1,
    skipped: how === 'skipped',
    stopped: undefined,
    allowedFrom: draft.round(path),
  });
  draft.events.push({ type: how, path, ...act });
  return draft;
}
