import { fill } from '../../text/expressions/references';
import { type StepState, descendants } from '../step-state';
import { type Evaluation, type Item, type StepInstance, lookUpAt } from './evaluation';
import { hasCommits } from './exclusive';

const stepsOf = ({ stepState }: Item): StepState[] =>
  [...descendants(stepState ? [stepState] : [])].filter(({ children }) => !children);

/** A landing is never held back: those behind it in the merge queue would wait for it. */
function isUnderWay({ queue }: Evaluation, steps: StepState[]): boolean {
  const isQueued = ({ path }: StepState): boolean =>
    queue.some(({ instance }) => instance.path === path);
  return steps.some(
    (step) =>
      step.status === 'running' ||
      step.wait?.kind === 'retry' ||
      (step.status === 'ready' && isQueued(step)),
  );
}

/**
 * Lower goes first. An item that holds a path goes before those that may be waiting for that path.
 */
function turnOf(evaluation: Evaluation, item: Item, steps: StepState[]): number {
  if (hasCommits(evaluation, item) || [...item.locks.holders.values()].includes(item.id)) return 0;
  const hasBegun = steps.some(({ path }) => {
    const { result, retryState } = evaluation.draft.leaf(path);
    return Boolean(result ?? retryState);
  });
  return hasBegun ? 1 : 2;
}

/**
 * Holds a list to its `at_once`. The items that are under way count first, wherever they are in the
 * list.
 */
export function limitItemsAtOnce(evaluation: Evaluation, list: StepInstance, items: Item[]): void {
  const limit = Number(fill(list.step.at_once, lookUpAt(evaluation, list)));
  if (!limit) return;
  const underWay: string[] = [];
  const wanting: { id: string; turn: number; ready: StepState[] }[] = [];
  for (const item of items) {
    const { id } = item;
    const steps = stepsOf(item);
    const ready = steps.filter(({ status }) => status === 'ready');
    if (isUnderWay(evaluation, steps)) underWay.push(id);
    else if (ready.length > 0) wanting.push({ id, turn: turnOf(evaluation, item, steps), ready });
  }
  const room = Math.max(0, limit - underWay.length);
  const inTurn = wanting.toSorted((a, b) => a.turn - b.turn);
  const ahead = [...underWay, ...inTurn.slice(0, room).map(({ id }) => id)];
  for (const { path } of inTurn.slice(room).flatMap(({ ready }) => ready)) {
    evaluation.waits.set(path, { kind: 'atOnce', limit, items: ahead });
  }
}
