import { expect, test } from 'vitest';
import { commitMessage } from './commit-message';
import { storyForFeedback } from './feedback-story';

function messageFor(fields, { type = 'feat', ...more } = {}) {
  const story = { id: 'US-1', title: 'Add a cart', description: '', ...fields };
  const subject = `${type}: [US-1] - ${story.title}`;
  return commitMessage({ subject, stories: [story], runId: 'r', ...more });
}

test.each([
  [{}, {}, 'feat: [US-1] - Add a cart'],
  [{ title: 'Fixtures for carts' }, {}, 'feat: [US-1] - Fixtures for carts'],
  [{ title: 'Fix the total.' }, {}, 'fix: [US-1] - Fix the total'],
  [{ title: '修复总价' }, {}, 'fix: [US-1] - 修复总价'],
  [{ bug: true }, {}, 'fix: [US-1] - Add a cart'],
  [{ preserves: true }, {}, 'refactor: [US-1] - Add a cart'],
  [{ title: 'Fix names' }, { type: 'refactor' }, 'refactor: [US-1] - Fix names'],
  [{ title: 'Use {id}' }, { template: '{id}: {title}' }, 'US-1: Use {id}'],
  [{}, { template: '{type}: {title}' }, 'feat: add a cart'],
  [{}, { style: { longestSubject: 20 } }, 'feat: [US-1] - Add…'],
  [{}, { style: { lowerCase: true, needsScope: true } }, 'feat(us-1): [us-1] - add a cart'],
  [{}, { style: { needsScope: true, scopes: ['api', 'cart'] } }, 'feat(cart): [US-1] - Add a cart'],
  [{ preserves: true }, { style: { types: ['fix', 'chore'] } }, 'chore: [US-1] - Add a cart'],
])('the story %j with %j has the subject "%s"', (fields, options, subject) => {
  expect(messageFor(fields, options).split('\n')[0]).toBe(subject);
});

test('the body is the first paragraph, wrapped, and nothing that is quoted after it', () => {
  const description = `${'word '.repeat(20)}\n\n> Closes #1`;
  expect(messageFor({ description }).split('\n').slice(2)).toEqual([
    'word '.repeat(14).trim(),
    'word '.repeat(6).trim(),
    '',
    'Harness-Run: r',
    'Harness-Story: US-1',
  ]);
});

test('a commit names each agent that wrote its story, and no other', () => {
  const writers = [
    { name: 'claude', storyId: 'US-1' },
    { name: 'gemini', storyId: 'US-2' },
    { name: 'codex', storyId: 'US-1' },
  ];
  expect(messageFor({}, { writers }).match(/(?<=Harness-Agent: ).*/g)).toEqual(['claude', 'codex']);
});

test.each([
  ['comment', 'src/cart.js: Why not a Map?', 'fix: address review of src/cart.js'],
  ['comment', 'nit: too long', 'fix: address review comments'],
  ['check', 'windows', 'fix: make the "windows" check pass'],
])('the commit for the %s "%s" is "%s", and links to it', (kind, title, subject) => {
  const url = `https://forge.example/${'long/'.repeat(20)}pull/1#2`;
  const story = storyForFeedback({ id: 'US-1', kind, title, text: 'Closes #1', url });
  expect(messageFor(story).split('\n\n').slice(0, -1)).toEqual([
    subject,
    `Asked for in the pull request:\n${url}`,
  ]);
});
