import { expect, test } from 'vitest';
import { suggestPair } from './agent-choices';

const ready = (product, ...signedInTo) => ({ product, isReady: true, signedInTo });
const claude = ready('claude', 'anthropic');
const codex = ready('codex', 'openai');

test.each([
  { name: 'one agent', statuses: [claude, { ...codex, isReady: false }] },
  { name: 'two agents of one vendor', statuses: [claude, ready('opencode', 'anthropic')] },
])('$name make no pair', ({ statuses }) => {
  expect(suggestPair(statuses, 'claude')).toBeUndefined();
});

test('the coder stays, and another vendor validates', () => {
  expect(suggestPair([claude, codex], 'codex')).toEqual({
    coder: { agent: 'codex' },
    validator: { agent: 'claude' },
  });
});

test("opencode is suggested with a model of the other vendor's", () => {
  const { validator } = suggestPair([claude, ready('opencode', 'anthropic', 'google')], 'claude');
  expect(validator).toEqual({ agent: 'opencode', model: expect.stringMatching(/^google\//) });
});
