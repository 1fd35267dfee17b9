import type { Result } from '../../model/run/node-state';
import type { Code } from '../../model/run/outcome';
import { ROOT } from '../../model/run/step-path';
import { asText, fill } from '../../text/expressions/references';
import { type Place, nextToCheck, passedBatch } from './batch';
import { type Evaluation, type LeafInstance, type QueueEntry, lookUpAt } from './evaluation';
import { readyEntryAt } from './ready';
import { queuedDependenciesOf } from './upstream';

function subjectOf(evaluation: Evaluation, instance: LeafInstance): string {
  const { item, path } = instance.group.owner;
  const chosen = asText(fill(instance.step.params.subject, lookUpAt(evaluation, instance)));
  const { protocol, definitions } = evaluation.snapshot;
  const usual = protocol.landingSubject(item, path === ROOT ? definitions.workflow.name : path);
  return (chosen || usual).replace(/\s+/g, ' ');
}

export function joinQueue(
  evaluation: Evaluation,
  instance: LeafInstance,
  isRunning: boolean,
  { head }: Code,
): void {
  const { queued: earlier } = evaluation.draft.leaf(instance.path);
  const ahead = queuedDependenciesOf(evaluation, instance.item).map(({ landing }) => landing.at);
  // A dependency that was repaired has queued again, and this must follow it.
  const keepsPlace = earlier?.inputs === instance.inputs && ahead.every((at) => at <= earlier.at);
  const queued = keepsPlace
    ? earlier
    : { inputs: instance.inputs, at: Math.max(evaluation.now, ...ahead) };
  if (queued !== earlier) evaluation.draft.update(instance.path, { queued });
  evaluation.queue.push({
    instance,
    isRunning,
    landing: {
      head,
      subject: subjectOf(evaluation, instance),
      at: queued.at,
      edits: fill(instance.step.params.edits, lookUpAt(evaluation, instance)),
    },
  });
}

/**
 * Lands a batch that has passed, or takes the verdict at the front of the queue. While there is
 * neither, it starts the checks of one landing, and the others wait for that.
 */
export function advanceQueue(evaluation: Evaluation): void {
  const { draft } = evaluation;
  const queue = evaluation.queue.toSorted((a, b) => a.landing.at - b.landing.at);
  const places = queue.map(({ instance, isRunning, landing }): Place => ({
    head: landing.head,
    isRunning,
    result: draft.leaf(instance.path).queued?.result,
  }));
  evaluation.again = landBatch(evaluation, queue, places) || takeVerdict(evaluation, queue);
  if (evaluation.again) return;

  const next = nextToCheck(places);
  for (const [ahead, { instance, isRunning }] of queue.entries()) {
    if (ahead === next) {
      const landings = queue.slice(0, ahead + 1).map(({ landing }) => landing);
      evaluation.readyEntries.push(readyEntryAt(evaluation, instance, landings));
    } else if (!isRunning) evaluation.waits.set(instance.path, { kind: 'mergeQueue', ahead });
  }
}

function land({ draft }: Evaluation, instance: LeafInstance, result: Result, commit: string): void {
  const { path, item } = instance.group.owner;
  draft.update(instance.path, { result, queued: undefined });
  draft.head = commit;
  draft.update(
    path,
    item
      ? { landed: { commit, generation: item.generation, codeGeneration: item.codeGeneration } }
      : { code: undefined },
  );
  draft.events.push({ type: 'landed', path, commit });
}

/** All land in one tick, so the run's branch moves only to the tree that was checked. */
function landBatch(evaluation: Evaluation, queue: QueueEntry[], places: Place[]): boolean {
  const batch = passedBatch(places, evaluation.draft.head);
  if (batch?.result.verdict.kind !== 'passed') return false;
  const { version, verdict } = batch.result;
  for (const [position, { onto, candidate }] of batch.merges.entries()) {
    const { instance } = queue[position] as QueueEntry;
    const code = { base: onto, head: candidate };
    const own = { kind: verdict.kind, outputs: verdict.outputs, code, onto, candidate };
    land(evaluation, instance, { version, inputs: instance.inputs, verdict: own }, candidate);
  }
  return true;
}

function takeVerdict(evaluation: Evaluation, queue: QueueEntry[]): boolean {
  const { draft } = evaluation;
  const instance = queue[0]?.instance;
  const result = instance && draft.leaf(instance.path).queued?.result;
  if (!instance || !result) return false;
  const { verdict } = result;
  const holdsHere = verdict.kind === 'stuck' || verdict.onto === draft.head;
  if (holdsHere && verdict.kind === 'passed') {
    land(evaluation, instance, result, verdict.candidate ?? draft.head);
    return true;
  }
  if (holdsHere) draft.update(instance.path, { result, queued: undefined });
  // Whatever was built on a merge that will not happen is checked again, at no cost in rounds.
  for (const { path } of queue.map((entry) => entry.instance)) {
    const { queued } = draft.leaf(path);
    if (queued) {
      draft.update(path, { queued: { ...queued, result: undefined }, attempt: undefined });
    }
  }
  return true;
}
