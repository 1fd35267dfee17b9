import { expect, test } from 'vitest';
import { keepLanded } from './follow-ups';
import { Quotable, needsStory, passagesOf } from './passages';
import { comparePlans } from './plan-change';
import { keepEdits, overruledEdits, recordEdits, standingEdits } from './plan-edits';

const story = (id, dependsOn = [], more = {}) => ({
  id,
  title: `Title ${id}`,
  description: '',
  priority: 'P1',
  criteria: [],
  dependsOn,
  ...more,
});
const inForce = (stories, ...landed) =>
  stories.map((each) => ({ story: each, landed: landed.includes(each.id) }));
const ids = (stories) => stories.map(({ id }) => id);

const prd = new Quotable(
  passagesOf(
    '# Notes\n\nPeople **write** notes,\nand [find](x.md) them.\n\nThey can:\n- Search in <100 ms\n- 导出为“文本”。\n\n## US-1: Tags\n\nTags are short.\n\n## Later\n\nSharing.',
  ),
);

test.each([
  ['people write notes, and find them', [1]],
  ['Search in <100 ms\n- 导出为"文本"', [3, 4]],
  ['Search in >100 ms', []],
  ['Search in <10.0 ms', []],
  ['People … find them', []],
  ['', []],
])('the quotation %j lies in passages %j', (quotation, expected) =>
  expect(prd.find(quotation)).toEqual(expected),
);

test("only a story's own heading covers what is under it", () => {
  const cited = prd.coverage([
    story('US-1', [], { citations: ['US-1: Tags', 'Later', 'write notes'] }),
  ]);
  expect(
    prd.passages
      .filter((passage, index) => needsStory(passage) && cited[index].length === 0)
      .map(({ text }) => text),
  ).toEqual(['- Search in <100 ms', '- 导出为“文本”。', 'Sharing.']);
});

test('landed work stays, and each change to it is one follow-up', () => {
  const a = story('A');
  const b = story('B', ['A']);
  const changed = { ...a, criteria: ['More'] };
  const once = keepLanded([changed], inForce([a, b], 'A', 'B'));
  expect(once).toMatchObject([
    b,
    a,
    { id: 'A-r2', follows: 'A', dependsOn: ['A'], criteria: ['More'] },
  ]);
  expect(
    keepLanded([changed], inForce(once, 'A', 'B', 'A-r2'))
      .map(({ id }) => id)
      .sort(),
  ).toEqual(['A', 'A-r2', 'B']);
  expect(keepLanded([{ ...a, title: 'Again' }], inForce(once, 'A', 'B')).at(-1)).toMatchObject({
    id: 'A-r2',
    title: 'Again',
  });
  expect(
    keepLanded([{ ...a, title: 'Again' }], inForce(once, 'A', 'B', 'A-r2')).at(-1),
  ).toMatchObject({ id: 'A-r3', title: 'Again' });
});

test('a change names what is added, changed, dropped, affected and untouched', () => {
  const before = [story('A'), story('B'), story('C', ['B']), story('D'), story('E')];
  const after = [
    story('A', [], { priority: 'P0', citations: ['x'] }),
    story('B', [], { title: 'New' }),
    story('C', ['B']),
    story('E'),
    story('F'),
  ];
  expect(comparePlans(inForce(before, 'E'), after)).toEqual({
    added: ['F'],
    changed: ['B'],
    dropped: ['D'],
    affected: ['C'],
    untouched: ['A', 'E'],
  });
});

test("a person's edits outlast a plan that forgets them, but not feedback that asks otherwise", () => {
  const first = [story('A'), story('B'), story('C', ['B'])];
  const edits = recordEdits([], first, [
    story('A', [], { title: 'Mine' }),
    story('C'),
    story('D', ['A']),
  ]);
  expect(
    keepEdits([{ ...first[0], criteria: ['New'] }, first[1], first[2], story('E', ['B'])], edits),
  ).toMatchObject([
    { title: 'Mine', criteria: ['New'] },
    story('C'),
    story('E'),
    story('D', ['A']),
  ]);
  expect(ids(keepEdits(first, edits, { feedback: 'Bring back B, and drop D.' }))).toEqual([
    'A',
    'B',
    'C',
  ]);
  expect(keepEdits([story('A', [], { title: 'As asked' })], edits)[0].title).toBe('As asked');
});

const twice = new Quotable(
  passagesOf('## Users\n- List users.\n- Admins only.\n## Invoices\n- Refund.\n- Admins only.'),
);

test.each([
  ['the place that a person chose', { citations: [twice.cite(5)] }],
  ["the section of the story's other citations", { citations: ['Admins only.', 'Refund.'] }],
  [
    'the section that the story is named after',
    { title: 'Refund an invoice', citations: ['Admins only.'] },
  ],
])('words that stand twice are cited at %s', (_, fields) => {
  const cited = twice.coverage([story('A', [], fields)]);
  expect([cited[2], cited[5]]).toEqual([[], ['A']]);
});

test('a second change to a landed story is made on top of the first', () => {
  const a = story('A', [], { criteria: ['Old'] });
  const first = keepLanded([{ ...a, criteria: ['Old', 'First'] }], inForce([a], 'A'));
  const again = [{ ...a, criteria: ['Old', 'Second'] }, first[1]];
  const all = { criteria: ['Old', 'First', 'Second'] };
  expect(keepLanded(again, inForce([a], 'A'))).toMatchObject([a, { id: 'A-r2', ...all }]);
  expect(keepLanded(again, inForce(first, 'A', 'A-r2')).at(-1)).toMatchObject({
    id: 'A-r3',
    ...all,
  });
});

test('a hand-made story goes with its passage, and is reported', () => {
  const made = story('N', [], { citations: ['People sing.'] });
  const edits = recordEdits([], [story('A')], [story('A'), made]);
  const plan = keepEdits([story('A')], edits, { isUnfounded: (each) => prd.lacks(each) });
  expect([ids(plan), overruledEdits(edits, plan)]).toEqual([
    ['A'],
    [{ kind: 'dropped', id: 'N', lost: made }],
  ]);
  expect(standingEdits(edits, plan)).toEqual([]);
});

test("the splitter's new story does not take the place of a hand-made one with its id", () => {
  const edits = recordEdits([], [], [story('N', [], { title: 'Mine' })]);
  expect(keepEdits([story('N'), story('Z', ['N'])], edits)).toMatchObject([
    { id: 'N-2', title: 'Title N' },
    { id: 'Z', dependsOn: ['N-2'] },
    { id: 'N', title: 'Mine' },
  ]);
});

test("the splitter's change to a story that was merged away reaches the merged one", () => {
  const tag = story('A', [], { criteria: ['5 tags'] });
  const archive = story('B', [], { criteria: ['30 days'] });
  const edits = recordEdits([], [tag, archive], [{ ...tag, criteria: ['5 tags', '30 days'] }]);
  expect(keepEdits([tag, { ...archive, criteria: ['7 years'] }], edits)).toMatchObject([
    { id: 'A', criteria: ['5 tags', '7 years'] },
  ]);
});
