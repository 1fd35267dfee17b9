import { expect, test } from 'vitest';
import { readDocuments } from './read';

const file = (name, ...lines) => ({ name, bytes: Buffer.from(lines.join('\n')) });
const read = (name, ...lines) => readDocuments([file(name, ...lines)]);
const brief = ({ stories }) =>
  stories.map(
    ({ id, title, dependsOn, done }) =>
      `${id} ${title}${done ? ' ✓' : ''}${dependsOn.length > 0 ? ` ← ${dependsOn}` : ''}`,
  );

test('Linear: finished issues are done, archived ones go, and a duplicate stands for its original', async () => {
  const reading = await read(
    'linear.csv',
    'ID,Title,Status,Completed,Canceled,Archived,Blocked by,Duplicate of',
    'T-1,Book,Todo,,,,,',
    'T-2,Fax,Todo,,,2026-03-01T09:00:00Z,,',
    'T-3,Reserve,Duplicate,,2026-03-02T09:00:00Z,,,T-1',
    'T-4,Pay,Todo,,,,T-3,',
    'T-5,Join,Live,2026-03-03T09:00:00Z,,2026-09-03T09:00:00Z,,',
  );
  expect([brief(reading), reading.setAside]).toEqual([
    ['T-1 Book', 'T-4 Pay ← T-1', 'T-5 Join ✓'],
    ['T-2', 'T-3'],
  ]);
});

test("Jira: an issue that was closed as Won't Do is not done", async () => {
  const reading = await read(
    'jira.csv',
    'Key,Summary,Status,Resolution',
    "J-1,Fax,Done,Won't Do",
    'J-2,Pay,Done,Fixed',
  );
  expect([brief(reading), reading.setAside]).toEqual([['J-1 Fax', 'J-2 Pay ✓'], ['J-1']]);
});

test('Azure Boards: only stories are stories, and their rich text is plain', async () => {
  const { stories } = await read(
    'azure.csv',
    'ID,Work Item Type,Title 1,Title 2,Title 3,State,Description,Acceptance Criteria',
    '1,Feature,Rooms,,,New,,',
    '2,User Story,,Book,,Active,<div>Pick &amp; book.&nbsp;</div>,<ul><li>One</li><li>Two</li></ul>',
    '3,Task,,,Add a table,New,,',
    '4,User Story,,Fax,,Removed,,',
    '5,User Story,,Pay,,Closed,,<div>Three</div><div>Four</div>',
  );
  expect(stories).toMatchObject([
    { title: 'Book', description: 'Pick & book.', criteria: ['One', 'Two'], done: false },
    { title: 'Pay', criteria: ['Three', 'Four'], done: true },
  ]);
});

test('a tag that a story is about stays in it', async () => {
  const { stories } = await read('a.csv', 'title,description', 'Bold,Show <b>this</b> as typed');
  expect(stories[0].description).toBe('Show <b>this</b> as typed');
});

test('Beads: only blocking links are dependencies, and an epic stands for what is in it', async () => {
  const issue = (id, fields, ...links) =>
    JSON.stringify({
      id,
      title: id.toUpperCase(),
      issue_type: 'task',
      priority: 1,
      dependencies: links.map(([type, depends_on_id]) => ({ type, depends_on_id })),
      ...fields,
    });
  const reading = await read(
    'issues.jsonl',
    issue('e', { issue_type: 'epic' }),
    issue('a', { status: 'closed', priority: 0 }, ['parent-child', 'e']),
    issue('b', {}, ['blocks', 'e'], ['related', 'c']),
    issue('c', { status: 'tombstone' }),
  );
  expect([brief(reading), reading.stories.map(({ priority }) => priority)]).toEqual([
    ['a A ✓', 'b B ← a'],
    ['P0', 'P1'],
  ]);
});

test.each([
  ['## 1. Rooms\n- [x] 1.1 List\n- [ ] 1.2 Book', ['1.1 List ✓', '1.2 Book']],
  ['- [x] 1. List\n- [ ] 2. Book\n- [x] 2.1 Form\n  - [ ] 2.2 Mail', ['1 List ✓', '2 Book']],
  [`${'People book rooms. '.repeat(9)}\n\n- [ ] 1.1 Ask legal`, []],
])('numbered tasks: %j', async (text, expected) => {
  expect(brief(await read('tasks.md', text))).toEqual(expected);
});

const ENTRY = '{"id": "US-1", "title": "Book", "description": "See http://a/b"}';

test.each([
  ['a plain array', 'a.json', `[${ENTRY}]`],
  ['comments', 'a.txt', `// The plan\n{"stories": [/* first */ ${ENTRY}]}`],
  ['a trailing comma', 'a.json', `{"stories": [${ENTRY},],}`],
  ['a fence', 'a.md', `Here it is:\n\n\`\`\`json\n{"stories": [${ENTRY}]}\n\`\`\`\n`],
])('JSON with %s is read', async (_, name, text) => {
  expect((await read(name, text)).stories).toMatchObject([JSON.parse(ENTRY)]);
});

test('an array beside a PRD is its sample data', async () => {
  const files = [file('PRD.md', 'People read posts.'), file('posts.json', `[${ENTRY}]`)];
  expect((await readDocuments(files)).format).toBe('prose');
});

test('a long list in which each story needs all previous ones is a chain', async () => {
  const lines = Array.from(
    { length: 5000 },
    (_, index) => `### US-${index + 1}: A\nDepends on: all previous`,
  );
  expect((await read('a.md', ...lines)).stories.at(-1).dependsOn).toEqual(['US-4999']);
});

test('a fence around a table is no row of it', async () => {
  expect(brief(await read('a.csv', '```csv', 'title,depends on', 'Book,', '```'))).toEqual([
    '1 Book',
  ]);
});

test('JSON Lines may start with a comment', async () => {
  const lines = ['// exported', ENTRY, ENTRY.replace('US-1', 'US-2')];
  expect(brief(await read('a.jsonl', ...lines))).toEqual(['US-1 Book', 'US-2 Book']);
});
