import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  blankStory,
  mergeStories,
  putStory,
  removeStory,
  setDependency,
  splitStory,
} from '../../components/plan/operations';
import { keepLanded, latestVersion } from './follow-ups';
import { mergeRevision } from './plan-revision';
import { findPlanFault } from './story';
import { identify } from './story-identity';

const row = (id, title, ...criteria) => ({
  id,
  title,
  description: '',
  priority: 'P1',
  criteria,
  dependsOn: [],
  citations: [`${id}: ${title}`],
});
const merge = (before, plan, after, landed = []) =>
  mergeRevision({ before, after, plan, landed: new Set(landed), isUnfounded: () => false });

const tag = row('S-2', 'Tag', 'Up to 5 tags');
const archive = row('S-3', 'Archive', 'Kept for 30 days');
const print = row('S-4', 'Print', 'It prints', 'It previews');
const list = [tag, archive, print];

test('a change to a row that was merged into another is made there', () => {
  const after = [tag, row('S-3', 'Archive', 'Kept for 7 years'), print];
  expect(merge(list, mergeStories(list, tag, archive), after)).toMatchObject({
    stories: [{ id: 'S-2', criteria: ['Up to 5 tags', 'Kept for 7 years'] }, print],
    conflicts: [{ kind: 'reshaped', id: 'S-3', other: 'S-2' }],
  });
});

test('a dropped row leaves the story that it was merged with', () => {
  expect(merge(list, mergeStories(list, tag, archive), [archive, print]).stories).toMatchObject([
    { title: 'Archive', criteria: ['Kept for 30 days'] },
    print,
  ]);
});

test('a dropped row takes both halves of its story along', () => {
  const plan = splitStory(list, print, { id: 'S-5', title: 'Preview', moved: [1] });
  const { stories, conflicts } = merge(list, plan, [tag, archive]);
  expect([stories.map(({ id }) => id), conflicts.map(({ id }) => id)]).toEqual([
    ['S-2', 'S-3'],
    ['S-4', 'S-5'],
  ]);
});

test('where both reworded a criterion the list stands, and the edit is offered back', () => {
  const mine = { ...archive, title: 'Keep', criteria: ['Kept for 60 days', 'Can be searched'] };
  expect(merge([archive], [mine], [row('S-3', 'Archive', 'Kept for 7 years')])).toMatchObject({
    stories: [{ title: 'Keep', criteria: ['Can be searched', 'Kept for 7 years'] }],
    conflicts: [{ kind: 'overruled', lost: mine }],
  });
});

test("a person's dependency gives way where the list would make it a cycle", () => {
  const plan = setDependency(list, 'S-2', 'S-3', true);
  expect(merge(list, plan, setDependency(list, 'S-3', 'S-2', true))).toMatchObject({
    stories: [{ dependsOn: [] }, { dependsOn: ['S-2'] }, print],
    conflicts: [{ kind: 'cycle', id: 'S-2', other: 'S-3' }],
  });
});

test.each([
  [
    'rows with no ids, and one added above',
    [row('1', 'Log in'), row('2', 'Write'), row('3', 'Find')],
    true,
    ['3', '1', '2'],
  ],
  ['a row with no id and a new title', [row('1', 'Search', 'It finds')], true, ['2']],
  ['a renumbered list', [row('1', 'Find'), row('2', 'Write')], false, ['2', '1']],
  ['a new title under the same id', [row('1', 'Compose')], false, ['1']],
  ['the id of a hand-made story', [row('S-6', 'Dark mode')], false, ['S-6-2']],
  ['the title of a hand-made story', [row('S-9', 'Export')], false, ['S-6']],
])('stories keep their ids through %s', (_, after, isUnnamed, expected) => {
  const ids = identify(after, new Set(isUnnamed ? after.map(({ id }) => id) : []), {
    source: [row('1', 'Write', 'It saves'), row('2', 'Find', 'It finds')],
    listIds: {},
    others: [row('S-6', 'Export')],
    used: [],
  });
  expect(after.map(({ id }) => ids.get(id))).toEqual(expected);
});

/** Plays hand edits, revisions and landings, and keeps its own account of what is asked for. */
function play(moves) {
  let serial = 0;
  const fresh = (prefix) => `${prefix}${++serial}`;
  const newRow = () => row(fresh('L'), fresh('title '), fresh('listed '), fresh('listed '));
  let source = [newRow(), newRow(), newRow(), newRow()];
  let plan = source;
  const landed = new Map();
  const wanted = new Set(source.flatMap(({ criteria }) => criteria));
  const unwanted = new Set();
  const inForce = () => [...landed.values()].map((story) => ({ story, landed: true }));
  const edit = (stories) => {
    if (!findPlanFault(stories)) plan = keepLanded(stories, inForce());
  };
  const revise = (after) => {
    const { stories, conflicts } = merge(source, plan, after, [...landed.keys()]);
    for (const criterion of conflicts.flatMap(({ lost }) => lost?.criteria ?? [])) {
      if (!stories.some(({ criteria }) => criteria.includes(criterion))) wanted.delete(criterion);
    }
    plan = keepLanded(stories, inForce());
    source = after;
  };

  for (const [move, first, second] of moves) {
    const open = plan.filter(({ id, follows }) => !landed.has(id) && !follows);
    const story = open[first % open.length];
    const other = open[second % open.length];
    const listed = source[first % source.length];
    const typed = fresh('typed ');
    if (move === 'add' || plan.length === 0) {
      wanted.add(typed);
      edit([...plan, { ...blankStory(fresh('H')), title: typed, criteria: [typed] }]);
    } else if (move === 'extend') {
      const target = latestVersion(plan, plan[first % plan.length]);
      wanted.add(typed);
      for (const criterion of target.criteria) unwanted.delete(criterion);
      edit(putStory(plan, { ...target, criteria: [...target.criteria, typed] }));
    } else if (move === 'addRow') {
      const added = newRow();
      for (const criterion of added.criteria) wanted.add(criterion);
      revise(source.toSpliced(second % source.length, 0, added));
    } else if (move === 'changeRow') {
      const [old, ...rest] = listed.criteria;
      const next = fresh('listed ');
      if (wanted.delete(old)) wanted.add(next);
      unwanted.add(old);
      revise(putStory(source, { ...listed, criteria: [next, ...rest] }));
    } else if (move === 'dropRow' && source.length > 2) {
      for (const criterion of listed.criteria) wanted.delete(criterion);
      if (landed.size === 0) for (const criterion of listed.criteria) unwanted.add(criterion);
      revise(removeStory(source, listed));
    } else if (!story) continue;
    else if (move === 'land' && story.dependsOn.every((id) => landed.has(id))) {
      landed.set(story.id, story);
    } else if (move === 'remove' && open.length > 2) {
      for (const criterion of story.criteria) wanted.delete(criterion);
      edit(removeStory(plan, story));
    } else if (move === 'split' && story.criteria.length > 1) {
      const moved = [second % story.criteria.length];
      edit(splitStory(plan, story, { id: fresh('H'), title: typed, moved }));
    } else if (move === 'merge' && other !== story) edit(mergeStories(plan, story, other));
    else if (move === 'link') edit(setDependency(plan, story.id, other.id, true));
  }
  return { plan, source, landed, wanted, unwanted };
}

const MOVES = 'add extend remove split merge link land addRow changeRow dropRow'.split(' ');
const histories = fc.array(fc.tuple(fc.constantFrom(...MOVES), fc.nat(20), fc.nat(20)), {
  maxLength: 14,
  size: 'max',
});

test('through any edits, revisions and landings, the plan asks for all that is wanted and nothing that was withdrawn', async () => {
  await fc.assert(
    fc.property(histories, (moves) => {
      const { plan, landed, wanted, unwanted } = play(moves);
      fc.pre(plan.length > 0);
      const asked = plan.flatMap((story) => latestVersion(plan, story).criteria);
      const toBuild = plan.filter(({ id }) => !landed.has(id)).flatMap(({ criteria }) => criteria);
      expect(findPlanFault(plan)).toBeUndefined();
      expect([...wanted].filter((criterion) => !asked.includes(criterion))).toEqual([]);
      expect(toBuild.filter((criterion) => unwanted.has(criterion))).toEqual([]);
      for (const { id, title, criteria } of landed.values()) {
        expect(plan.find((story) => story.id === id)).toMatchObject({ title, criteria });
      }
    }),
    { numRuns: Number(process.env.HISTORIES ?? 300) },
  );
});

test('giving the same list again changes nothing, and reports nothing', async () => {
  const work = ({ id, title, description, criteria, dependsOn }) =>
    JSON.stringify([id, title, description, criteria, dependsOn]);
  await fc.assert(
    fc.property(histories, (moves) => {
      const { plan, source, landed } = play(moves);
      const { stories, conflicts } = merge(source, plan, source, [...landed.keys()]);
      expect([stories.map(work).sort(), conflicts]).toEqual([plan.map(work).sort(), []]);
    }),
    { numRuns: Number(process.env.HISTORIES ?? 300) },
  );
});
