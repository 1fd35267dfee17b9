import { expect, test } from 'vitest';
import { estimateTokens } from '../../../text/token-count';
import { Conversation } from './conversation';
import { callInText } from './reply';
import { patched } from './tools';

const read = { name: 'read', input: { path: 'a.js' } };

test.each([
  ['{"tool":"read","input":{"path":"a.js"}}', read],
  [
    'I will read {it}.\n```json\n{"tool": "read", "input": {"path": "a.js",},}\n```\nThen {more}.',
    read,
  ],
  [
    '<think>maybe {"status":"FAIL"}</think><tool_call>{"name":"read","arguments":{"path":"a.js"}}</tool_call>',
    read,
  ],
  [
    '```\n{"status":"PASS","name":"x"}\n```',
    { name: 'finish', input: { status: 'PASS', name: 'x' } },
  ],
  ['{"tool":"patch","input":{"path":"a.js","new":"if (a) {}', undefined],
  ['All done.', undefined],
])('the call in %j', (reply, call) => expect(callInText(reply)).toEqual(call));

test('a patch applies exactly once, or is an error', () => {
  expect(patched('a = 1;', '1', "'$&'")).toBe("a = '$&';");
  expect(patched(undefined, '', 'new')).toBe('new');
  expect(() => patched('a = 1;', '2', '3')).toThrow('not in the file');
  expect(() => patched('aaa', 'aa', 'b')).toThrow('more than once');
  expect(() => patched('a = 1;', '', 'b')).toThrow('exists');
  expect(() => patched(undefined, 'a', 'b')).toThrow('no such file');
});

test.each([3000, 15_000])(
  'however long the work, a request stays within %i tokens and keeps the task and the newest turn',
  (budget) => {
    const conversation = new Conversation(
      { role: `Role ${'角色'.repeat(9000)}`, brief: `${'rule '.repeat(9000)} the hand-over` },
      'Manner.',
      budget,
    );
    for (let turn = 0; turn < 200; turn++) {
      conversation.add({
        messages: [
          { role: 'user', content: `turn ${turn} ${'x'.repeat(conversation.resultTokens * 4)}` },
        ],
        digest: `- step ${turn}`,
      });
      const { system, messages } = conversation.request();
      expect(
        estimateTokens(system + messages.map(({ content }) => content).join('')),
      ).toBeLessThanOrEqual(budget);
      expect(messages[0].content).toContain('the hand-over');
      expect(messages.at(-1).content).toContain(`turn ${turn} `);
    }
  },
);

test('a thinking block is sent only after the very messages that it followed, which mostly stay as they were', () => {
  const conversation = new Conversation({ role: 'Role', brief: 'Brief' }, 'Manner.', 4000, {
    bindsThinking: true,
  });
  const thoughtAfter = new Map();
  let sentAgain = 0;
  for (let turn = 0; turn < 100; turn++) {
    thoughtAfter.set(`thought ${turn}`, JSON.stringify(conversation.request().messages));
    const content = [
      { type: 'reasoning', text: `thought ${turn}` },
      { type: 'text', text: 'x'.repeat(800) },
    ];
    conversation.add({ messages: [{ role: 'assistant', content }], digest: `- step ${turn}` });
    const { messages } = conversation.request();
    for (const [index, message] of messages.entries()) {
      if (message.content[0].type !== 'reasoning') continue;
      expect(JSON.stringify(messages.slice(0, index))).toBe(
        thoughtAfter.get(message.content[0].text),
      );
      sentAgain++;
    }
  }
  expect(sentAgain).toBeGreaterThan(200);
});
