import { expect, test } from 'vitest';
import { Mask } from '../../../system/mask';
import { Gatekeeper } from '../../policy/gatekeeper';
import { unwrapped } from '../codex/items';
import { refusalOf } from './acts';

function judgeFor(permissions) {
  const job = { skill: { permissions }, settings: {}, task: { notes: [], round: 1 } };
  const attempt = { job, log: { mask: new Mask() } };
  return { attempt, gatekeeper: new Gatekeeper(attempt, {}) };
}

const READER = { tools: ['Read'] };
const TESTER = { commands: { allow: ['npm test'], deny: ['cat .env'] } };

test.each([
  [READER, `/bin/bash -c "sed -n '1,20p' a.js 2>/dev/null | head"`, true],
  [READER, `/bin/bash -lc 'cat a.js > b.js'`, false],
  [READER, `/bin/bash -c 'cat $(touch b.js)'`, false],
  [READER, `/bin/bash -c 'sed -n 1p -i a.js'`, false],
  [READER, `/bin/bash -c 'rg --pre ./run x'`, false],
  [READER, `/bin/bash -c ls; touch b.js`, false],
  [TESTER, `/bin/bash -c 'npm test'`, true],
  [TESTER, `/bin/bash -c 'cat a.js'`, true],
  [TESTER, `/bin/bash -c 'cat .env'`, false],
  [TESTER, `/bin/bash -c 'npm install'`, false],
])('with %j, Codex may run %s: %s', async (permissions, command, isAllowed) => {
  const act = () => ({ kind: 'commandOrRead', command: unwrapped(command) });
  expect((await refusalOf(judgeFor(permissions), act)) === undefined).toBe(isAllowed);
});

test('a call that cannot be read is refused', async () => {
  const unreadable = () => JSON.parse('{');
  expect(await refusalOf(judgeFor({}), unreadable)).toContain('could not be judged');
});
