import type { ItemFacts, Protocol } from '../engine/protocol';
import { PRIORITIES } from '../model/definitions/story-limits';
import { type Values, asText, isRecord, pluck } from '../text/expressions/references';
import { faultsOf } from './faults';

const USUAL_PRIORITY = 1;

/** An element of any `for_each` is read as a story, as far as it has a story's fields. */
function readItem(value: unknown, position: number): ItemFacts {
  // Neither the priority nor the citations change the work.
  const { priority, citations: _, ...fields }: Values = isRecord(value) ? value : { value };
  const { id, dependsOn, done }: Values = fields;
  const rank = PRIORITIES.findIndex((option) => option === priority);
  const given = Object.entries(fields).filter(
    ([, field]) => field !== undefined && field !== false,
  );
  return {
    id: typeof id === 'string' || typeof id === 'number' ? String(id) : String(position + 1),
    dependsOn: Array.isArray(dependsOn) ? dependsOn.map(String) : [],
    priority: rank < 0 ? USUAL_PRIORITY : rank,
    done: done === true,
    work: given.sort(([a], [b]) => (a < b ? -1 : 1)),
  };
}

export const storyProtocol: Protocol = {
  readItem,
  faultsOf,
  landingSubject(story, name) {
    if (!story) return `chore: ${name}`;
    return `feat: [${story.id}] - ${asText(pluck(story.value, ['title'])) || story.id}`;
  },
  awaitsReview: ({ plan }) => plan?.proposal !== undefined,
};
