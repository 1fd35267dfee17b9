import { expect, test } from 'vitest';
import { MESSAGE, heldForMessage } from '../support/held-message';
import { KEYS, TOOLS, newFilePatch, withOneStep } from './agents';

const PASS = { status: 'PASS' };

const patchInOpencode = (file, content) => ({
  tool: 'apply_patch',
  input: { patchText: newFilePatch(file, content) },
});

test.each([
  { vendor: 'openai', model: 'openai/gpt-6.2-sol', write: patchInOpencode },
  { vendor: 'google', model: 'google/gemini-3.1-pro-preview', write: TOOLS.opencode.write },
])('opencode works with $model, and is held to its paths', async ({ vendor, model, write }) => {
  const { world, turns } = await withOneStep(
    'opencode',
    ({ output }) => [
      write('locked/file.txt', 'No.\n'),
      write('open.txt', 'Yes.\n'),
      write(`${output}/result.json`, JSON.stringify(PASS)),
    ],
    { skill: 'effect: write', config: { protected: ['locked'], roles: { work: { model } } } },
  );
  const { outputs, stderr } = await world.run('flow.yaml');

  expect(outputs.work?.changed, stderr).toEqual(['open.txt']);
  expect(turns.at(-1).key).toBe(KEYS[vendor]);
  expect(turns.at(-1).results[0]).toContain('rejected');
});

test("Codex's edit of a file is judged by a project's rule, and it hears why", async () => {
  const { patch, result } = TOOLS.codex;
  const edit = (text) =>
    patch(
      `*** Begin Patch\n*** Update File: src/sum.js\n@@\n-exports.sum = (a, b) => a + b;\n+exports.sum = (a, b) => ${text};\n*** End Patch`,
    );
  const run = 'if grep -q eval; then echo "No eval." >&2; exit 2; fi';
  const { world, turns } = await withOneStep(
    'codex',
    () => [edit('eval("a + b")'), edit('b + a'), result(PASS)],
    { skill: 'effect: write', config: { rules: [{ name: 'safe', when: 'before_write', run }] } },
  );
  const { branch, stderr } = await world.run('flow.yaml');

  expect(world.show(branch, 'src/sum.js'), stderr).toContain('b + a');
  expect(turns.at(-1).heard).toContain('No eval.');
});

test('Gemini CLI is refused a role that lists its commands, before any call', async () => {
  const { world, turns } = await withOneStep('gemini', () => [], {
    skill: 'permissions: { commands: { allow: [npm test] } }',
  });
  const { code, stderr } = await world.run('flow.yaml');

  expect([code, turns.length]).toEqual([1, 0]);
  expect(stderr).toContain('does not ask about every command');
});

test.each([
  { '.opencode/plugins/own.js': '' },
  { 'opencode.jsonc': '// Ours\n{ "plugin": ["./own.js"] }' },
])('opencode is refused a role that writes in a checkout with %j', async (files) => {
  const { world, turns } = await withOneStep('opencode', () => [], {
    skill: 'effect: write',
    files,
  });
  const { code, stderr } = await world.run('flow.yaml');

  expect([code, turns.length]).toEqual([1, 0]);
  expect(stderr).toContain('would run the plugins');
});

test.each(['codex', 'gemini'])('%s waits for a yes, and then runs the command', async (agent) => {
  const { run, result } = TOOLS[agent];
  const { world } = await withOneStep(agent, (turn) => [run('touch asked'), result(PASS, turn)], {
    skill: 'effect: write',
    config: { permissions: { ask: ['touch'], on_ask: 'wait' } },
  });
  const { code, run: runId, stderr } = await world.run('flow.yaml');
  expect(code, stderr).toBe(3);

  await world.harness('answer', runId, 'yes');
  expect((await world.harness('resume', runId)).outputs.work?.changed).toEqual(['asked']);
});

test('a Codex that is not installed blocks its step, and says how to install it', async () => {
  const { world } = await withOneStep('codex', () => [], { env: { HARNESS_CODEX: '/nowhere' } });
  expect(await world.run('flow.yaml')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('npm install --global @openai/codex'),
  });
});

test('doctor says which agents are installed, and which have a key', async () => {
  const { world } = await withOneStep('codex', () => [], {
    env: { HARNESS_OPENCODE: '/nowhere', GEMINI_API_KEY: '', GOOGLE_GEMINI_BASE_URL: '' },
  });
  const { findings } = await world.harness('doctor');

  expect(findings.find(({ name }) => name === 'otherAgents').text).toMatch(
    /Codex [\d.]+ is signed in\. Gemini CLI [\d.]+ needs GEMINI_API_KEY\. opencode is not installed/,
  );
});

/** The least that speaks the protocol. It passes if it reaches its model without the real key. */
const PLAIN_AGENT = `
async function prompt() {
  const { OPENAI_BASE_URL, OPENAI_API_KEY, HARNESS_OUT } = process.env;
  const request = { method: 'POST', headers: { authorization: 'Bearer ' + OPENAI_API_KEY }, body: '{"input":[]}' };
  const answer = await fetch(OPENAI_BASE_URL + '/responses', request);
  await answer.text();
  const isStandIn = !OPENAI_API_KEY.startsWith('sk-');
  fs.writeFileSync(HARNESS_OUT + '/result.json', JSON.stringify({ status: answer.ok && isStandIn ? 'PASS' : 'FAIL' }));
  return { stopReason: 'end_turn' };
}
const answers = { initialize: () => ({ protocolVersion: 1 }), 'session/new': () => ({ sessionId: 'one' }), 'session/prompt': prompt };
readline.createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method } = JSON.parse(line);
  console.log(JSON.stringify({ jsonrpc: '2.0', id, result: await answers[method]() }));
});`;

test('an agent that has only a command reaches its model through the key proxy', async () => {
  const definition = {
    name: 'plain',
    type: 'acp',
    command: process.execPath,
    args: ['-e', PLAIN_AGENT],
    env: { OPENAI_API_KEY: '${OPENAI_API_KEY}' },
  };
  const { world, turns } = await withOneStep('plain', () => [], {
    env: { HARNESS_ALLOW_ENV: 'OPENAI_API_KEY' },
    files: { '.harness/agents/plain.yaml': JSON.stringify(definition) },
  });
  const { code, stderr } = await world.run('flow.yaml');

  expect([code, turns.map(({ key }) => key)], stderr).toEqual([0, [KEYS.openai]]);
});

test('Codex hears a message in mid-turn, and its reply joins the thread', async () => {
  const { run, result } = TOOLS.codex;
  const held = heldForMessage(({ heard }) => [
    run('sleep 1'),
    { text: heard.includes(MESSAGE) ? 'Tabs it is.' : 'I heard nothing.' },
    result(PASS),
  ]);
  const { world } = await withOneStep('codex', held.script);
  const { attempts, thread } = await held.tell(world);

  expect(attempts).toMatchObject([{ outcome: { kind: 'passed' } }]);
  expect(thread.at(-1)).toMatchObject({ kind: 'agentReplied', text: 'Tabs it is.' });
});

test('opencode hears a message after its next tool call, in the same conversation', async () => {
  const { run, result } = TOOLS.opencode;
  const held = heldForMessage(async (turn) => {
    // A real model would take long enough for its turn to be cancelled.
    if (turn.replies > 0 && !turn.heard.includes(MESSAGE)) await new Promise(() => {});
    return [run('echo first-call'), { text: 'Tabs it is.' }, result(PASS, turn)];
  });
  const { world, turns } = await withOneStep('opencode', held.script);
  const { attempts, thread } = await held.tell(world);

  expect(attempts).toMatchObject([{ outcome: { kind: 'passed' } }]);
  expect(thread.at(-1)).toMatchObject({ kind: 'agentReplied', text: 'Tabs it is.' });
  expect(turns.at(-1).results[0]).toContain('first-call');
});
