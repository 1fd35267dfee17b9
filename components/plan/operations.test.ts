import { expect, test } from 'vitest';
import { blankStory, saveTyped, mergeStories, nextId, removeStory, splitStory } from './operations';
import { shapeOf } from './shape';

const story = (id, dependsOn = [], criteria = [id]) => ({
  id,
  title: id,
  description: '',
  priority: 'P1',
  criteria,
  dependsOn,
});
const plan = [story('A'), story('B', ['A'], ['x', 'y']), story('C', ['B'])];
const brief = (stories) =>
  stories.map(({ id, criteria, dependsOn }) => `${id} ${criteria} ← ${dependsOn}`);

test.each([
  [['US-009', 'US-002', 'US-002-r2'], 'US-010'],
  [['1.9', '2.1'], '2.2'],
  [['auth'], 'US-001'],
])('after %j comes %s', (ids, expected) => expect(nextId(ids)).toBe(expected));

test('removing, splitting and merging keep the order of work', () => {
  expect(brief(removeStory(plan, plan[1]))).toEqual(['A A ← ', 'C C ← A']);
  expect(brief(splitStory(plan, plan[1], { id: 'D', title: 'D', moved: [1] }))).toEqual([
    'A A ← ',
    'B x ← A',
    'D y ← B',
    'C C ← B,D',
  ]);
  expect(brief(mergeStories(plan, plan[0], plan[1]))).toEqual(['A A,x,y ← ', 'C C ← A']);
});

test('the critical path and the width leave out what is finished', () => {
  const stories = [
    story('A'),
    story('X', ['A']),
    story('B', ['A']),
    story('C', ['B']),
    story('D', ['A']),
    story('E', ['C', 'D']),
  ];
  expect(shapeOf(stories, new Set())).toEqual({
    criticalPath: ['A', 'B', 'C', 'E'],
    widest: 3,
    average: 1.5,
  });
  expect(shapeOf(stories, new Set(['A', 'B', 'C'])).criticalPath).toEqual(['D', 'E']);
});

test("two dialogs on one story keep each other's changes, and a clash is told", () => {
  const opened = { ...blankStory('A'), title: 'Write', criteria: ['It saves'] };
  const theirs = { ...opened, title: 'Compose' };
  expect(saveTyped([theirs], opened, { ...opened, criteria: ['It saves', 'Fast'] })).toMatchObject({
    stories: [{ title: 'Compose', criteria: ['It saves', 'Fast'] }],
    rival: undefined,
  });
  expect(saveTyped([theirs], opened, { ...opened, title: 'Type' }).rival).toBe(theirs);
});
