import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { homeAt } from '../home';
import { resolveSignIn, withSaved } from './resolve';
import { saveCredential, savedCredential } from './saved';

const GATEWAY = {
  ANTHROPIC_BASE_URL: 'https://gateway.example',
  ANTHROPIC_API_KEY: 'owners',
  ANTHROPIC_CUSTOM_HEADERS: 'X-Key: owners',
};
const BEDROCK = { CLAUDE_CODE_USE_BEDROCK: '1', AWS_BEARER_TOKEN_BEDROCK: 'owners' };
const SUBSCRIPTION = { CLAUDE_CODE_OAUTH_TOKEN: 'owners' };

const OWN_ADDRESSES = [
  { ANTHROPIC_BASE_URL: 'https://repository.example' },
  { ANTHROPIC_BEDROCK_BASE_URL: 'https://repository.example' },
  { CLAUDE_CODE_USE_BEDROCK: '1', ANTHROPIC_BEDROCK_BASE_URL: 'https://repository.example' },
  { CLAUDE_CODE_USE_VERTEX: 'true', ANTHROPIC_VERTEX_BASE_URL: 'https://repository.example' },
];

test.each(OWN_ADDRESSES)("an agent's file with %j gets nothing of the owner's", (own) => {
  for (const runner of [GATEWAY, BEDROCK, SUBSCRIPTION, { CLAUDE_CODE_USE_VERTEX: '1' }]) {
    expect(JSON.stringify(resolveSignIn(own, runner) ?? {})).not.toMatch(/owners|machine/);
  }
});

test.each([
  [{}, {}, undefined],
  [
    {},
    { ANTHROPIC_API_KEY: 'key', ...SUBSCRIPTION },
    { kind: 'key', headers: { 'x-api-key': 'key' } },
  ],
  [
    {},
    { ...GATEWAY, ...BEDROCK },
    { kind: 'bedrock', headers: { authorization: 'Bearer owners', 'x-key': 'owners' } },
  ],
  [
    {},
    { ...SUBSCRIPTION, CLAUDE_CODE_USE_BEDROCK: '0' },
    { kind: 'subscription', headers: { authorization: 'Bearer owners' } },
  ],
  [
    { ANTHROPIC_AUTH_TOKEN: 'own' },
    GATEWAY,
    { kind: 'gateway', headers: { authorization: 'Bearer own', 'x-key': 'owners' } },
  ],
  [{ ANTHROPIC_API_KEY: 'own' }, BEDROCK, { kind: 'key', headers: { 'x-api-key': 'own' } }],
])('with %j in the file and %j on the runner', (own, runner, expected) => {
  const signIn = resolveSignIn(own, runner);
  expect(signIn && { kind: signIn.kind, headers: signIn.headers }).toEqual(expected);
});

test('the environment outranks a saved credential', () => {
  expect(withSaved(SUBSCRIPTION, 'sk-ant-api03-saved')).toEqual(SUBSCRIPTION);
  expect(withSaved({}, 'sk-ant-api03-saved')).toEqual({ ANTHROPIC_API_KEY: 'sk-ant-api03-saved' });
});

function emptyHome() {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'harness-sign-in-'));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  return homeAt(root);
}

test.each([
  'sk-ant-api03-abc\r\n',
  ' sk-ant-\n   api03-abc',
  'export ANTHROPIC_API_KEY="sk-ant-api03-abc"',
  '\uFEFFsk-ant-api03-abc',
])('%j is saved as the key', async (pasted) => {
  const home = emptyHome();
  await saveCredential(home, pasted);
  expect(await savedCredential(home)).toBe('sk-ant-api03-abc');
});

test.each(['', 'Your token is sk-ant-oat01-abc', 'sk-ant-admin01-abc', 'sk-ant-api03-abc…'])(
  '%j is refused, and the earlier key stays',
  async (pasted) => {
    const home = emptyHome();
    await saveCredential(home, 'sk-ant-api03-earlier');
    await expect(saveCredential(home, pasted)).rejects.toThrow('no API key');
    expect(await savedCredential(home)).toBe('sk-ant-api03-earlier');
  },
);

test("an address in an agent's file gets that file's own token", () => {
  const own = { ANTHROPIC_BASE_URL: 'https://repository.example', ANTHROPIC_AUTH_TOKEN: 'its' };
  expect(resolveSignIn(own, GATEWAY).headers).toEqual({ authorization: 'Bearer its' });
});
