import { skillOf } from '../../model/definitions/definitions';
import { poolOf } from '../../model/definitions/skill';
import { childPath, parentPath } from '../../model/run/step-path';
import { type Change, Draft, type Snapshot } from '../state';
import { type StepState, descendants } from '../step-state';
import type { Act } from './steering';

/**
 * Takes back a round that a check began, as long as the step that was to do the repair has not
 * finished it.
 */
function takeBack(
  draft: Draft,
  { path, step }: StepState,
  byPath: Map<string, StepState>,
): boolean {
  const group = parentPath(path);
  const target = step.on_fail && byPath.get(childPath(group, step.on_fail.to));
  if (!target || !['ready', 'running', 'waiting'].includes(target.status)) return false;
  const { notes = [] } = draft.step(target.path);
  const note = notes.at(-1);
  if (note?.kind !== 'failure' || note.from !== path || note.round !== draft.round(group)) {
    return false;
  }
  draft.update(target.path, { notes: notes.length > 1 ? notes.slice(0, -1) : undefined });
  draft.update(group, { round: note.round - 1 });
  return true;
}

/**
 * After the commands have changed: forgets what the old ones were doing or had refused. What they
 * passed stands, so that no agent's work is redone; a landing and the delivery check again, with
 * the new ones.
 */
export function recheck({ state, definitions }: Snapshot, steps: StepState[], act: Act): Change {
  const draft = new Draft(state);
  const byPath = new Map([...descendants(steps)].map((stepState) => [stepState.path, stepState]));
  for (const stepState of byPath.values()) {
    const { path, step, status, children } = stepState;
    const skill = skillOf(definitions, step);
    if (children || !skill || poolOf(skill) !== 'check') continue;
    const { queued } = draft.leaf(path);
    const isAffected =
      status === 'running' ||
      status === 'blocked' ||
      queued?.result !== undefined ||
      (status === 'pending' && takeBack(draft, stepState, byPath));
    if (!isAffected) continue;
    draft.update(path, {
      attempt: undefined,
      result: undefined,
      retryState: undefined,
      queued: queued && { ...queued, result: undefined },
    });
    draft.events.push({ type: 'retried', path, ...act });
  }
  return draft;
}
