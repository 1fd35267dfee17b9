import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { estimateTokens } from '../../server/text/token-count';
import { scenario } from '../support/scenario';
import { MADE_UP_KEY, startScriptedModel } from '../support/scripted-model';

/**
 * A scripted chat-completions server on loopback. Each reply is a tool call as `[name, input]`,
 * text, or an error as `{status, message}`.
 */
async function startChatServer(replies) {
  const requests = [];
  const server = http.createServer(async (request, response) => {
    const reply =
      replies[
        requests.push({ ...(await json(request)), authorization: request.headers.authorization }) -
          1
      ];
    if (reply.status) {
      return response
        .writeHead(reply.status, { 'content-type': 'application/json', 'retry-after': '1' })
        .end(JSON.stringify({ error: reply }));
    }
    const call = Array.isArray(reply) && {
      index: 0,
      id: `call_${requests.length}`,
      type: 'function',
      function: { name: reply[0], arguments: JSON.stringify(reply[1]) },
    };
    const chunks = [
      {
        choices: [
          {
            index: 0,
            delta: call
              ? { role: 'assistant', tool_calls: [call] }
              : { role: 'assistant', content: reply },
          },
        ],
      },
      { choices: [{ index: 0, delta: {}, finish_reason: call ? 'tool_calls' : 'stop' }] },
      ...(requests.at(-1).stream_options?.include_usage
        ? [{ choices: [], usage: { prompt_tokens: 1000, completion_tokens: 100 } }]
        : []),
    ];
    response
      .setHeader('content-type', 'text/event-stream')
      .end(
        `${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('')}data: [DONE]\n\n`,
      );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { requests, base_url: `http://127.0.0.1:${server.address().port}/v1` };
}

const filesFor = (agent) => ({
  '.harness/agents/mine.yaml': JSON.stringify({
    name: 'mine',
    type: 'api',
    model: 'small',
    ...agent,
  }),
  '.harness/skills/mend/skill.yaml':
    'name: mend\neffect: write\ncontext_budget: { max_tokens: 4000 }\npermissions: { write: [src/**] }\noutputs: [{ name: count, type: number }]',
  '.harness/skills/mend/prompt.md': 'Mend the sum.',
  'flow.yaml':
    'name: flow\nsteps: [{ id: mend, skill: mend, agent: mine }, { id: land, skill: land, depends_on: [mend] }]',
  'long.txt': Array.from(
    { length: 3000 },
    (_, index) => `This is line ${index + 1} of a long file.`,
  ).join('\n'),
});

test('a server that does not support tools is sent them once, and gets the temperature', async () => {
  const { requests, base_url } = await startChatServer([
    { status: 400, message: 'registry.ollama.ai/library/small does not support tools' },
    '{"status": "PASS", "count": 3}',
  ]);
  const agent = { provider: 'openai-compatible', base_url, temperature: 0.2 };
  const world = await scenario({ files: filesFor(agent) });

  expect(await world.run('flow.yaml')).toMatchObject({ code: 0, outputs: { mend: { count: 3 } } });
  expect(requests.map(({ tools, temperature }) => [Boolean(tools), temperature])).toEqual([
    [true, 0.2],
    [false, 0.2],
  ]);
});

test('an OpenAI-compatible model works through the tools, within its permissions, its sandbox and its budget', async () => {
  const replies = [];
  const { requests, base_url } = await startChatServer(replies);
  const agent = {
    provider: 'openai-compatible',
    base_url,
    api_key: '${MY_KEY}',
    price: { input: 1, output: 10 },
  };
  const world = await scenario({
    files: filesFor(agent),
    env: { MY_KEY: 'made-up-key-123', HARNESS_ALLOW_ENV: 'MY_KEY' },
  });
  const script = [
    [['list', { path: 'src' }], 'src/sum.js'],
    [['search', { pattern: 'exports.sum' }], 'src/sum.js:1:'],
    ...[1, 500, 1000, 1500].map((line) => [
      ['read', { path: 'long.txt', from_line: line }],
      new RegExp(`^${line}\t[^]*Goes on at line \\d+ of 3000`),
    ]),
    [['read', { path: `${world.repo}/README.md` }], 'no such file'],
    [['patch', { path: 'src/sum.js', old: 'a - b', new: 'b + a' }], 'does not apply'],
    [['patch', { path: 'README.md', old: 'Example', new: 'Mine' }], 'may not change README.md'],
    [['patch', { path: 'src/sum.js', old: 'a + b', new: 'b + a' }], 'Done.'],
    [['run', { command: 'git push' }], 'may never run'],
    [['run', { command: 'node run-tests.js; echo "key:$MY_KEY"' }], 'key:\n(exit status 0)'],
    [['teleport', {}], 'There is no tool teleport'],
    [['finish', { status: 'PASS', count: 'one' }], 'count'],
  ];
  replies.push({ status: 429, message: 'Slow down' }, ...script.map(([call]) => call), [
    'finish',
    { status: 'PASS', count: 1 },
  ]);
  const server = await world.serve();
  const run = await world.run('flow.yaml');
  expect(run, run.stderr).toMatchObject({ code: 0, outputs: { mend: { count: 1 } } });
  expect(world.show(run.branch, 'src/sum.js')).toContain('b + a');
  script.forEach(([, answer], index) =>
    expect(requests[index + 2].messages.at(-1).content).toMatch(answer),
  );
  expect(
    Math.max(
      ...requests.map(({ messages, tools }) => estimateTokens(JSON.stringify([messages, tools]))),
    ),
  ).toBeLessThanOrEqual(4000);
  expect(requests.at(-1).messages[1].content).toContain('- list {"path":"src"}');
  expect(requests[0].authorization).toBe('Bearer made-up-key-123');
  expect((await server.api.runs.get.query({ runId: run.run })).usage).toMatchObject({
    inputTokens: 15_000,
    outputTokens: 1500,
    costUsd: 0.03,
  });
});

test('a model without tool calls writes them as fenced JSON', async () => {
  const fenced = (value) => `Here it is:\n\`\`\`json\n${JSON.stringify(value)}\n\`\`\``;
  const garbled = { status: 500, message: 'Failed to parse input at pos 22' };
  const { requests, base_url } = await startChatServer([
    'Let me think.',
    fenced({ tool: 'patch', input: { path: 'src/new/a.js', new: '// a\n' } }),
    garbled,
    fenced({ status: 'PASS', count: 2 }),
  ]);
  const world = await scenario({
    files: filesFor({ provider: 'deepseek', base_url, tool_calls: false }),
  });
  const run = await world.run('flow.yaml');
  expect(run, run.stderr).toMatchObject({ code: 0, outputs: { mend: { count: 2 } } });
  expect(world.show(run.branch, 'src/new/a.js')).toBe('// a');
  expect(requests.map(({ tools }) => tools)).toEqual(Array(4).fill(undefined));
  // After an outage the attempt would have started afresh.
  expect(requests[3].messages).toEqual(requests[2].messages);
});

test("Anthropic gets the runner's key, and an address from the repository does not", async () => {
  const model = await startScriptedModel(() => [
    ['read', { path: 'src/sum.js' }],
    ['finish', { status: 'PASS', count: 3 }],
  ]);
  onTestFinished(model.close);
  const world = await scenario({ files: filesFor({ provider: 'anthropic' }), env: model.env });
  expect(await world.run('flow.yaml')).toMatchObject({ code: 0, outputs: { mend: { count: 3 } } });
  expect(model.turns.at(-1)).toMatchObject({
    headers: { 'x-api-key': MADE_UP_KEY },
    results: [{ text: expect.stringContaining('1\texports.sum') }],
  });

  const { system, messages, stream } = JSON.parse(model.turns.at(-1).raw);
  expect({
    stream,
    marks: [system.at(-1).cache_control, messages.at(-1).content.at(-1).cache_control],
  }).toEqual({
    stream: true,
    marks: Array(2).fill({ type: 'ephemeral' }),
  });

  world.write(
    '.harness/agents/mine.yaml',
    filesFor({ provider: 'anthropic', base_url: model.env.ANTHROPIC_BASE_URL })[
      '.harness/agents/mine.yaml'
    ],
  );
  await world.run('flow.yaml');
  expect(model.turns).toHaveLength(4);
  expect(JSON.stringify(model.turns.at(-1).headers)).not.toContain(MADE_UP_KEY);
});

test('a role that checks pages gets a browser', async () => {
  const page = '<button onclick="this.textContent = `Pressed`">Press</button>';
  const model = await startScriptedModel(({ prompt, results }) => [
    ['browser', { action: 'open', text: /running at (\S+)\./.exec(prompt)[1] }],
    ['browser', { action: 'click', target: 'e99' }],
    [
      'browser',
      { action: 'click', target: /button "Press" \[ref=(\w+)/.exec(results[0]?.text)?.[1] },
    ],
    ['browser', { action: 'screenshot' }],
    ['finish', { status: 'PASS' }],
  ]);
  onTestFinished(model.close);
  const files = {
    ...filesFor({ provider: 'anthropic' }),
    '.harness/skills/mend/skill.yaml': 'name: mend\nbrowser: true',
    'app.js': `require('node:http').createServer((_, response) => response.setHeader('content-type', 'text/html').end(${JSON.stringify(page)})).listen(process.env.PORT);`,
  };
  const world = await scenario({ files, env: model.env, config: { preview: 'node app.js' } });
  const { api } = await world.serve();
  const run = await world.run('flow.yaml');
  expect(run.code, run.stderr).toBe(0);
  expect(
    model.turns
      .at(-1)
      .results.slice(1, 3)
      .map(({ text }) => text),
  ).toEqual([
    expect.stringMatching(/^Error: [^]*e99/),
    expect.stringContaining('button "Pressed"'),
  ]);
  const { attempts } = await api.runs.step.query({ runId: run.run, path: 'mend' });
  expect(attempts[0].artifacts.map(({ name }) => name)).toContainEqual(
    expect.stringMatching(/^screenshots\/.*\.png$/),
  );
});

test('a model that refuses max_tokens gets max_completion_tokens', async () => {
  const refusal = {
    status: 400,
    code: 'unsupported_parameter',
    message: "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
  };
  const { requests, base_url } = await startChatServer([
    refusal,
    ['list', { path: 'src' }],
    ['finish', { status: 'PASS', count: 1 }],
  ]);
  const world = await scenario({ files: filesFor({ provider: 'openai-compatible', base_url }) });
  expect(await world.run('flow.yaml')).toMatchObject({ code: 0 });
  expect(requests.map((request) => [request.max_tokens, request.max_completion_tokens])).toEqual([
    [8000, undefined],
    [undefined, 8000],
    [undefined, 8000],
  ]);
});

test("OpenAI's used-up credit waits for a person", async () => {
  const { requests, base_url } = await startChatServer([
    { status: 429, code: 'insufficient_quota', message: 'You exceeded your current quota.' },
  ]);
  const world = await scenario({ files: filesFor({ provider: 'openai-compatible', base_url }) });
  expect(await world.run('flow.yaml')).toMatchObject({
    code: 3,
    reason: expect.stringContaining('You exceeded your current quota.'),
  });
  expect(requests).toHaveLength(1);
});
