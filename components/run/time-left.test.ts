import { expect, test } from 'vitest';
import { estimateTimeLeft } from './time-left';

const story = (id, status, ...dependsOn) => ({ id, path: `stories/${id}`, status, dependsOn });
const attempt = (path, startedAt, endedAt) => ({
  path: `stories/${path}`,
  pool: 'agent',
  startedAt,
  endedAt,
});
const first = [attempt('A/design', 0, 40), attempt('A/code', 40, 100)];
const waiting = (...ids) => ids.map((id) => story(id, 'waiting', 'A'));

test.each([
  {
    name: 'is unknown until a story is done',
    stories: [story('A', 'running')],
    attempts: first,
    slots: 4,
    left: undefined,
  },
  {
    name: 'is bound by the slots',
    stories: [story('A', 'done'), ...waiting('B', 'C', 'D', 'E')],
    attempts: first,
    slots: 2,
    left: 200,
  },
  {
    name: 'is one story where all run at once',
    stories: [story('A', 'done'), ...waiting('B', 'C')],
    attempts: first,
    slots: 4,
    left: 100,
  },
  {
    name: 'adds the slowest step for each link of a chain',
    stories: [story('A', 'done'), story('B', 'waiting'), story('C', 'waiting', 'B')],
    attempts: first,
    slots: 4,
    left: 160,
  },
  {
    name: 'counts work under way',
    stories: [story('A', 'done'), story('B', 'running')],
    attempts: [...first, attempt('B/design', 100)],
    slots: 4,
    left: 70,
  },
])('the time left $name', ({ stories, attempts, slots, left }) =>
  expect(estimateTimeLeft(stories, attempts, slots, 130)).toBe(left),
);
