import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { DONE, claudeScenario } from '../support/claude';
import { MESSAGE, heldForMessage } from '../support/held-message';
import { scenario, story, until } from '../support/scenario';

const AGENTS = {
  claude: { look: ['Glob', { pattern: '*.md' }], done: DONE },
  api: { look: ['search', { pattern: 'Example' }], done: ['finish', { status: 'PASS' }] },
};
const API_AGENT = { name: 'api', type: 'api', provider: 'anthropic', model: 'claude-sonnet-5-5' };
const saying = ([name, input], words) => [name, input, 0, words];

async function tellWhileHeld(agent, script, step) {
  const held = heldForMessage(script);
  const files = { '.harness/agents/api.yaml': JSON.stringify(API_AGENT) };
  const { model, world } = await claudeScenario(held.script, { config: { agent }, step, files });
  return { model, ...(await held.tell(world)) };
}

describe.each(Object.entries(AGENTS))('a message to %s at work', (agent, { look, done }) => {
  test('joins its conversation with no restart, and the reply joins the thread', async () => {
    const { model, run, attempts, thread } = await tellWhileHeld(agent, ({ raw }) => [
      saying(look, 'I will look around.'),
      saying(done, raw.includes(MESSAGE) ? 'Tabs it is.' : 'I heard nothing.'),
    ]);

    expect(run.status).toBe('done');
    expect(model.turns).toHaveLength(2);
    expect(attempts).toHaveLength(1);
    expect(thread).toMatchObject([
      { kind: 'messaged', by: 'Owner' },
      { kind: 'agentReplied', text: 'Tabs it is.' },
    ]);
  });

  test('is heard although it arrives as the agent gives its result', async () => {
    const { model, run } = await tellWhileHeld(agent, () => [done, done]);
    expect(run.status).toBe('done');
    expect(model.turns.at(-1).raw).toContain(MESSAGE);
  });
});

test('a message stays binding for later attempts', async () => {
  const { look, done } = AGENTS.claude;
  const { model, api, run } = await tellWhileHeld('claude', () => [look, done], {
    human_review: true,
  });
  const decision = { kind: 'rejected', text: 'Once more.' };
  await api.runs.decide.mutate({ runId: run.id, requestId: run.requests[0].id, decision });

  const again = await until(() => model.turns.find(({ prompt }) => prompt.includes('Once more.')));
  expect(again.prompt).toContain(MESSAGE);
});

test('a landed story is asked why: from a read-only fork, and then from its documents', async () => {
  const files = ['src/A.js', 'test/A.test.js'];
  const code = ({ output }) => [
    [
      'Write',
      { file_path: files[0], content: 'exports.id = () => "A";\n' },
      0,
      'A function is easier to stub.',
    ],
    [
      'Write',
      {
        file_path: files[1],
        content: 'require("node:assert").equal(require("../src/A.js").id(), "A");\n',
      },
    ],
    ['Write', { file_path: `${output}/implementation.md`, content: '# A\n\nOne function.\n' }],
    ['StructuredOutput', { status: 'PASS', files_touched: files }],
  ];
  function explain({ raw, input }) {
    const isFork = raw.includes('easier to stub');
    return [
      ...(isFork ? code({}) : []),
      ['Write', { file_path: files[0], content: 'broken' }],
      ['Read', { file_path: `${input}/implementation.md` }],
      ['StructuredOutput', { status: 'PASS', answer: isFork ? 'To stub it.' : 'It does not say.' }],
    ];
  }
  const { model, world } = await claudeScenario(
    (turn) => (turn.system.includes('<question>') ? explain(turn) : code(turn)),
    { stories: [story('A')], config: { agent: 'scripted', roles: { coder: { agent: 'claude' } } } },
  );
  const { api } = await world.serve();
  const { run: runId, status } = await world.run();
  expect(status).toBe('done');
  const target = { runId, path: 'stories/A' };
  const conversations = path.join(world.env.HARNESS_HOME, 'runner/conversations', runId);
  const everything = async () => ({
    run: await api.runs.get.query({ runId }),
    runs: await api.runs.list.query({}),
    refs: world.git('for-each-ref'),
    talk: fs.globSync(`${conversations}/**/*.jsonl`).map((file) => fs.readFileSync(file, 'utf8')),
  });
  async function ask(text) {
    await api.steering.askStory.mutate({ ...target, text });
    return until(async () => {
      const { answer } = (await api.steering.thread.query(target)).at(-1);
      return (answer.text ?? answer.failure) && answer;
    });
  }
  const before = await everything();

  const answer = await ask('Why a function?');
  expect(answer).toMatchObject({ text: 'To stub it.', source: 'conversation' });
  expect(answer.usage.costUsd).toBeGreaterThan(0);
  expect(model.turns.at(-1).tools.join()).not.toMatch(/Bash|Edit|Write/);
  expect(model.turns.at(-1).results.at(-2).failed).toBe(true);
  expect(await everything()).toEqual(before);

  fs.rmSync(conversations, { recursive: true });
  expect(await ask('And its name?')).toMatchObject({
    text: 'It does not say.',
    source: 'documents',
  });
  const { prompt, results } = model.turns.at(-1);
  expect(prompt).toContain('Person: Why a function?\n\nAnswer: To stub it.');
  expect(results.at(-1).text).toContain('One function.');
});

test('harness ask with no argument remembers the questions before', async () => {
  const PASS = { status: 'PASS' };
  const world = await scenario({
    roles: {
      conductor: () => ({ ...PASS, subtasks: [] }),
      searcher: () => ({ ...PASS, places: [] }),
      reader: ({ prompt }) => ({
        ...PASS,
        summary: prompt.includes('Answer: In src/sum.js:1.')
          ? 'Its test does.'
          : 'In src/sum.js:1.',
        sources: [],
      }),
    },
  });
  const { code, stdout } = await world.type('Where is the sum?\n\nWho calls it?\n', 'ask').ended;

  expect(code).toBe(0);
  expect(stdout).toMatch(/In src\/sum\.js:1\.[^]*Its test does\./);
  expect(world.calls({ skill: 'searcher' })[1].prompt).toContain('Person: Where is the sum?');
});
