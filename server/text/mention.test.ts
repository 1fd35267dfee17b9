import { expect, test } from 'vitest';
import { mentionedIn } from './mention';

const people = [
  { name: 'Tester', email: 'qa@example.com' },
  { name: 'Tester Two', email: 'two@example.com' },
  { name: '审阅人', email: 'zh@example.com' },
];

test.each([
  ['@tester, look. @QA', ['Tester']],
  ['Ask @Tester Two.', ['Tester Two']],
  ['请@审阅人看一下', ['审阅人']],
  ['write to me@tester or @testers', []],
])('%s', (text, names) => {
  expect(mentionedIn(text, people).map(({ name }) => name)).toEqual(names);
});
