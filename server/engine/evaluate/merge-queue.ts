import type { Code } from '../../model/run/outcome';
import { ROOT } from '../../model/run/step-path';
import type { Wait } from '../../model/run/wait';
import { asText, fill, pluck } from '../../text/expressions/references';
import { type Place, type QueueEntry, type Walk, lookUpAt } from './evaluation';
import { offerAt } from './ready';

/** How many merges are checked at once, each on top of those ahead of it. */
const QUEUE_DEPTH = 8;

function subjectOf(walk: Walk, place: Place): string {
  const { item, path } = place.frame.owner;
  const chosen = asText(fill(place.step.params.subject, lookUpAt(walk, place)));
  const title = asText(pluck(item?.value, ['title']));
  const usual = item
    ? `feat: [${item.id}] - ${title || item.id}`
    : `chore: ${path === ROOT ? walk.snapshot.definitions.workflow.name : path}`;
  return (chosen || usual).replace(/\s+/g, ' ');
}

export function joinQueue(walk: Walk, place: Place, isRunning: boolean, { head }: Code): void {
  const { queued: earlier } = walk.draft.node(place.path);
  const queued =
    earlier?.inputs === place.inputs ? earlier : { inputs: place.inputs, at: walk.now };
  if (queued !== earlier) walk.draft.update(place.path, { queued });
  walk.queue.push({
    place,
    isRunning,
    landing: {
      head,
      subject: subjectOf(walk, place),
      at: queued.at,
      edits: fill(place.step.params.edits, lookUpAt(walk, place)),
    },
  });
}

/** Takes the verdict at the front of the queue or, while there is none, starts the landings that have no attempt. Adds the others to `waits`. */
export function advanceQueue(walk: Walk, waits: Map<string, Wait>): void {
  const queue = walk.queue.toSorted((a, b) => a.landing.at - b.landing.at);
  if (queue[0] && takeVerdict(walk, queue[0], queue.slice(1))) {
    walk.again = true;
    return;
  }
  for (const [ahead, { place, isRunning }] of queue.entries()) {
    if (isRunning) continue;
    if (ahead >= QUEUE_DEPTH || walk.draft.node(place.path).queued?.result) {
      waits.set(place.path, { kind: 'mergeQueue', ahead });
    } else {
      const landings = queue.slice(0, ahead + 1).map(({ landing }) => landing);
      walk.offers.push(offerAt(walk, place, landings));
    }
  }
}

function takeVerdict({ draft }: Walk, { place }: QueueEntry, behind: QueueEntry[]): boolean {
  const result = draft.node(place.path).queued?.result;
  if (!result) return false;
  const { verdict } = result;
  const holdsHere = verdict.kind === 'stuck' || verdict.onto === draft.head;
  if (holdsHere) draft.update(place.path, { result, queued: undefined });

  if (holdsHere && verdict.kind === 'passed') {
    const { path, item } = place.frame.owner;
    const commit = verdict.candidate ?? draft.head;
    draft.head = commit;
    draft.update(
      path,
      item
        ? { landed: { commit, generation: item.generation, lineage: item.lineage } }
        : { code: undefined },
    );
    draft.events.push({ type: 'landed', path, commit });
    return true;
  }
  // Whatever was built on a merge that will not happen is checked again, at no cost in rounds.
  for (const { path } of [place, ...behind.map((entry) => entry.place)]) {
    const { queued } = draft.node(path);
    if (queued) {
      draft.update(path, { queued: { ...queued, result: undefined }, attempt: undefined });
    }
  }
  return true;
}
