import { expect, test } from 'vitest';
import { needsStory, passagesOf } from '../../stories/passages';
import { issueDocuments } from './issue-document';

const tracker = { mayWrite: async (login) => login === 'lead' };
const post = (text, author = 'customer') => ({ author, text, pictures: [] });

async function read(...posts) {
  const { documents, notices } = await issueDocuments(tracker, { title: 'Carts', url: '', posts });
  return { text: Buffer.from(documents[0].base64, 'base64').toString(), notices };
}

test.each([
  ['A name with `<!--` fails.\nIt should stay.', '> A name with `<!--` fails.\n> It should stay.'],
  ['```\r\n<!-- cart -->\r\n```\r\n<!-- hidden -->', '> ```\n> <!-- cart -->\n> ```'],
  ['Empty.<!-- `hidden`\n```\nhidden -->', '> Empty.'],
  ['```a``` fails.\n<!-- hidden', '> ```a``` fails.'],
  ['Em\u2062pty\u{E0101}. 👩‍💻', '> Empty. 👩‍💻'],
])("of an outsider's %j, agents get what the page shows", async (written, shown) => {
  const { text } = await read(post('It fails.', 'lead'), post(written));
  expect(text.split('## Comment by customer\n\n')[1]).toBe(`${shown}\n`);
});

test("a flood of outsiders' comments is cut, with a notice, and a writer's after it is kept", async () => {
  const flood = Array.from({ length: 50 }, () => post('x'.repeat(30_000)));
  const { text, notices } = await read(post('It fails.'), ...flood, post('Keep it.', 'lead'));

  expect(text.length).toBeLessThan(101_000);
  expect(text).toMatch(/^> It fails\.$[^]*^Keep it\.$/m);
  expect(notices).toMatchObject([{ en: expect.stringContaining('50 of the posts') }]);
});

test("none of the harness's own words asks for a story", async () => {
  const pictures = [async () => Buffer.from('\x89PNG of the page', 'latin1')];
  const { text } = await read({ ...post('It fails.', 'lead'), pictures }, post('Here too.'));

  expect(text).toContain('picture-1.png');
  expect(passagesOf(text).filter(needsStory)).toMatchObject([
    { text: 'It fails.' },
    { text: '> Here too.' },
  ]);
});
