import type { Code } from '../../model/run/outcome';
import { ROOT } from '../../model/run/step-path';
import { asText, fill } from '../../text/expressions/references';
import { type Evaluation, type LeafInstance, type QueueEntry, lookUpAt } from './evaluation';
import { readyEntryAt } from './ready';

/** How many merges are checked at once, each on top of those ahead of it. */
const QUEUE_DEPTH = 8;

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
  const queued =
    earlier?.inputs === instance.inputs ? earlier : { inputs: instance.inputs, at: evaluation.now };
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
 * Takes the verdict at the front of the queue or, while there is none, starts the landings that
 * have no attempt. The others wait.
 */
export function advanceQueue(evaluation: Evaluation): void {
  const queue = evaluation.queue.toSorted((a, b) => a.landing.at - b.landing.at);
  if (queue[0] && takeVerdict(evaluation, queue[0], queue.slice(1))) {
    evaluation.again = true;
    return;
  }
  for (const [ahead, { instance, isRunning }] of queue.entries()) {
    if (isRunning) continue;
    if (ahead >= QUEUE_DEPTH || evaluation.draft.leaf(instance.path).queued?.result) {
      evaluation.waits.set(instance.path, { kind: 'mergeQueue', ahead });
    } else {
      const landings = queue.slice(0, ahead + 1).map(({ landing }) => landing);
      evaluation.readyEntries.push(readyEntryAt(evaluation, instance, landings));
    }
  }
}

function takeVerdict(
  { draft }: Evaluation,
  { instance }: QueueEntry,
  behind: QueueEntry[],
): boolean {
  const result = draft.leaf(instance.path).queued?.result;
  if (!result) return false;
  const { verdict } = result;
  const holdsHere = verdict.kind === 'stuck' || verdict.onto === draft.head;
  if (holdsHere) draft.update(instance.path, { result, queued: undefined });

  if (holdsHere && verdict.kind === 'passed') {
    const { path, item } = instance.group.owner;
    const commit = verdict.candidate ?? draft.head;
    draft.head = commit;
    draft.update(
      path,
      item
        ? { landed: { commit, generation: item.generation, codeGeneration: item.codeGeneration } }
        : { code: undefined },
    );
    draft.events.push({ type: 'landed', path, commit });
    return true;
  }
  // Whatever was built on a merge that will not happen is checked again, at no cost in rounds.
  for (const { path } of [instance, ...behind.map((entry) => entry.instance)]) {
    const { queued } = draft.leaf(path);
    if (queued) {
      draft.update(path, { queued: { ...queued, result: undefined }, attempt: undefined });
    }
  }
  return true;
}
