import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { scenario, until } from '../support/scenario';
import { startScriptedModel } from '../support/scripted-model';

const TASK = '.harness/tasks/job.yaml';

test('a pass stands only once validate and a second agent agree, and each retry is told why', async () => {
  const world = await scenario({
    files: {
      '.harness/skills/fix/skill.yaml': JSON.stringify({
        name: 'fix',
        effect: 'write',
        inputs: [{ name: 'log' }],
        context_budget: { max_tokens: 500 },
        retry: { max: 3, base_delay: 0 },
        validate: './check.sh fixed.txt',
        second_check: { prompt: 'Mind the spelling.' },
      }),
      '.harness/skills/fix/prompt.md': 'Fix this:\n{{log}}\n',
      '.harness/skills/fix/check.sh':
        '#!/bin/sh\ntouch stray.txt\ntest -f "$1" || { echo "nothing is fixed"; exit 1; }\n',
      [TASK]: `name: job
steps:
  - { id: log, skill: shell, params: { command: seq 50000 } }
  - { id: fix, skill: fix, depends_on: [log], params: { log: "\${log.stdout}" } }
  - { id: show, skill: shell, depends_on: [fix], params: { command: cat fixed.txt; ls stray.txt || true } }
`,
    },
    roles: {
      fix({ prompt, write, input, crash }) {
        expect(prompt.length).toBeLessThan(6000);
        expect(input('inputs/log.txt')).toContain('\n25000\n');
        if (world.calls({ skill: 'fix' }).length === 1) return crash();
        if (prompt.includes('nothing is fixed')) write('fixed.txt', 'fixd');
        if (prompt.includes('It is misspelt.')) write('fixed.txt', 'fixed');
        return { status: 'PASS' };
      },
      'second-check'({ prompt, read }) {
        expect(prompt).toContain('Mind the spelling.');
        return read('fixed.txt') === 'fixed'
          ? { status: 'PASS' }
          : { status: 'FAIL', notes: 'It is misspelt.' };
      },
    },
  });
  const { code, outputs } = await world.harness('run', TASK);
  expect({ code, shown: outputs.show?.stdout }).toEqual({ code: 0, shown: 'fixed' });
  expect(world.calls().map(({ skill }) => skill)).toEqual([
    'fix',
    'fix',
    'fix',
    'second-check',
    'fix',
    'second-check',
  ]);
});

test('a command that was cut off asks before it runs again, unless it is idempotent', async () => {
  const world = await scenario();
  fs.mkdirSync((world.env.HARNESS_SANDBOX_READ = `${world.root}/flags`));
  const step = (id, more) => ({
    id,
    skill: 'shell',
    params: { command: `test -f ${world.root}/flags/${id}.again || sleep 600` },
    ...more,
  });
  world.write(
    TASK,
    JSON.stringify({
      name: 'job',
      steps: [step('deploy'), step('mail'), step('read', { idempotent: true })],
    }),
  );
  const first = await world.serve();
  const { id: projectId } = await first.api.projects.add.mutate({
    source: 'existing',
    location: world.repo,
  });
  const { id: runId } = await first.api.runs.start.mutate({ projectId, workflow: 'job' });
  const began = async (path) =>
    (await first.api.runs.step.query({ runId, path })).attempts[0]?.status === 'running';
  await until(async () => (await began('deploy')) && (await began('mail')) && began('read'));
  first.child.kill('SIGKILL');
  await first.ended;
  for (const name of ['deploy', 'mail', 'read']) {
    fs.writeFileSync(`${world.root}/flags/${name}.again`, '');
  }

  const { api, untilRun } = await world.serve();
  const { requests } = await untilRun(runId, ({ status }) => status === 'waiting');
  expect(requests.map(({ path }) => path).sort()).toEqual(['deploy', 'mail']);
  const answer = (path, text) =>
    api.runs.decide.mutate({
      runId,
      requestId: requests.find((each) => each.path === path).id,
      decision: { kind: 'answered', text },
    });
  await expect(answer('deploy', 'no')).rejects.toThrow('"again" or "done"');
  await answer('deploy', 'done');
  await answer('mail', 'again');
  await untilRun(runId, ({ status }) => status === 'done');
  expect((await api.runs.step.query({ runId, path: 'deploy' })).attempts).toHaveLength(1);
  expect((await api.runs.step.query({ runId, path: 'mail' })).attempts).toHaveLength(2);
});

const MCP_SERVER = `
const results = {
  initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'tickets', version: '1' } }),
  'tools/list': () => ({ tools: [{ name: 'count', description: 'Counts tickets', inputSchema: { type: 'object' } }] }),
  'tools/call': () => ({ content: [{ type: 'text', text: 'seven in ' + process.env.QUEUE }] }),
};
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: results[method]?.(params) ?? {} }));
});
`;

/** An MCP server over HTTP, whose one tool says who called it. */
async function startHttpMcpServer() {
  const server = http.createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const { id, method, params } = await json(request);
    const result = {
      initialize: {
        protocolVersion: params?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: 'desk', version: '1' },
      },
      'tools/list': {
        tools: [{ name: 'who', description: 'Names the caller', inputSchema: { type: 'object' } }],
      },
      'tools/call': {
        content: [
          {
            type: 'text',
            text:
              request.headers.authorization === 'Bearer made-up-desk-key'
                ? 'a member'
                : 'a stranger',
          },
        ],
      },
    }[method];
    if (id === undefined) return response.writeHead(202).end();
    response.setHeader('content-type', 'application/json').end(
      JSON.stringify({
        jsonrpc: '2.0',
        id,
        ...(result ? { result } : { error: { code: -32601, message: 'No such method' } }),
      }),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/mcp`;
}

test('Claude Code gets the MCP servers and Claude skills that the skill names, and no others', async () => {
  const model = await startScriptedModel(() => [
    ['mcp__tickets__count', {}],
    ['Skill', { skill: 'project:style' }],
    ['Skill', { skill: 'other' }],
    ['mcp__desk__who', {}],
    ['StructuredOutput', { status: 'PASS' }],
  ]);
  onTestFinished(model.close);
  const claudeSkill = (name) =>
    `---\nname: ${name}\ndescription: About ${name}\n---\nThe ${name} guide says so.\n`;
  const desk = {
    url: await startHttpMcpServer(),
    headers: { Authorization: 'Bearer ${DESK_KEY}' },
  };
  const mcp_servers = {
    desk,
    tickets: { command: process.execPath, args: ['./server.cjs'], env: { QUEUE: 'support' } },
  };
  const world = await scenario({
    ports: [new URL(desk.url).port],
    env: { ...model.env, DESK_KEY: 'made-up-desk-key', HARNESS_ALLOW_ENV: 'DESK_KEY' },
    config: { agent: 'claude' },
    files: {
      '.claude/skills/style/SKILL.md': claudeSkill('style'),
      '.claude/skills/other/SKILL.md': claudeSkill('other'),
      '.harness/skills/triage/skill.yaml': JSON.stringify({
        name: 'triage',
        claude_skills: ['style'],
        mcp_servers,
      }),
      '.harness/skills/triage/prompt.md': 'Count the tickets.\n',
      '.harness/skills/triage/server.cjs': MCP_SERVER,
      [TASK]: 'name: job\nsteps: [{ id: triage, skill: triage }]\n',
    },
  });
  expect((await world.harness('run', TASK)).code).toBe(0);
  const { results, prompt } = model.turns.at(-1);
  expect(results).toMatchObject([
    { text: expect.stringContaining('seven in support') },
    { failed: false },
    { failed: true },
    { text: expect.stringContaining('a member') },
  ]);
  expect(prompt).toContain('The style guide says so.');
});
