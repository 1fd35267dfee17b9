import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { scenario, story } from '../support/scenario';
import { MADE_UP_KEY, startScriptedModel } from '../support/scripted-model';

const TASK = '.harness/tasks/job.yaml';
const LAYERING = {
  name: 'layers',
  when: 'before_write',
  paths: ['src'],
  run: 'node ./layering.mjs src/ui src/data',
};
const SECRET = 'made-up-database-password';
const PASS = ['StructuredOutput', { status: 'PASS' }];

const writer = (permissions) => ({
  '.harness/skills/edit/skill.yaml': JSON.stringify({ name: 'edit', effect: 'write', permissions }),
  '.harness/skills/edit/prompt.md': 'Edit the project.\n',
  [TASK]: 'name: job\nsteps: [{ id: edit, skill: edit }]\n',
});

async function withClaude(script, permissions, config = {}) {
  const model = await startScriptedModel(script);
  onTestFinished(model.close);
  return {
    model,
    world: await scenario({
      env: model.env,
      config: { agent: 'claude', ...config },
      files: writer(permissions),
    }),
  };
}

const storedFiles = (world) =>
  fs
    .readdirSync(world.env.HARNESS_HOME, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => `${entry.parentPath}/${entry.name}`);

test('the hook refuses before the act, through the real Claude Code, which never has the key', async () => {
  const write = (file, content = 'x') => ['Write', { file_path: file, content }];
  const bash = (command) => ['Bash', { command }];
  const calls = [
    [write('src/ui/page.js', "require('../data/notes.js');"), 'success'],
    [
      write('src/data/notes.js', "require('../ui/page.js');"),
      'src/data may not import from src/ui',
    ],
    [write('NOTES.md'), 'may not change NOTES.md'],
    [write('.harness/new.yaml'), 'is protected'],
    [bash('ln -s .. src/up'), ''],
    [write('src/up/NOTES.md'), 'NOTES.md'],
    [bash('touch src/pushed; git push'), 'may never run `git push`'],
    [bash('touch src/published; npm publish'), 'this run is unattended'],
    [bash('echo {} > ../scratch/role.md'), 'Read-only'],
    [['Grep', { pattern: 'x' }], 'Grep'],
    [
      bash(
        `rm src/up; ls src NOTES.md; cat /proc/*/environ /proc/*/cmdline | grep -ac 'sk-ant-made-u[p]'; true`,
      ),
      /sum.js\nui\n0/,
    ],
  ];
  const { world, model } = await withClaude(
    () => [...calls.map(([call]) => call), PASS],
    { tools: ['Bash', 'Read', 'Write'], write: ['src', '.harness'] },
    { rules: [LAYERING] },
  );
  expect(await world.harness('run', TASK)).toMatchObject({
    code: 0,
    outputs: { edit: { changed: ['src/ui/page.js'] } },
  });

  const { results, headers, tools } = model.turns.at(-1);
  expect(results).toMatchObject(
    calls.map(([, said]) => ({
      text: typeof said === 'string' ? expect.stringContaining(said) : expect.stringMatching(said),
    })),
  );
  expect(results.map(({ failed }) => failed)).toEqual([
    false,
    true,
    true,
    true,
    false,
    true,
    true,
    true,
    true,
    true,
    false,
  ]);
  expect(['Bash', 'Edit', 'Grep', 'Write'].filter((tool) => tools.includes(tool))).toEqual([
    'Bash',
    'Write',
  ]);
  expect(headers['x-api-key']).toBe(MADE_UP_KEY);
});

test('a command that needs a yes parks the step, and a yes grants that one command once', async () => {
  const command = 'echo ran >> released.txt; true release now';
  const bash = (text) => ['Bash', { command: text }];
  const script = ({ prompt }) =>
    prompt.includes('Answer: No') ? [bash(command), PASS] : [bash(command), bash(command), PASS];
  const { world, model } = await withClaude(
    script,
    {},
    { permissions: { ask: ['true release'], on_ask: 'wait' } },
  );
  const asked = await world.harness('run', TASK, '--yes', '--no-wait');
  expect(asked).toMatchObject({ code: 3, stderr: expect.stringContaining(command) });

  await world.harness('answer', asked.run, 'yes');
  expect((await world.harness('resume', '--yes', '--no-wait')).code).toBe(3);
  await world.harness('answer', asked.run, 'No, once is enough.');
  const { code, outputs } = await world.harness('resume', '--no-wait');
  expect({ code, changed: outputs.edit?.changed }).toEqual({ code: 0, changed: [] });
  expect(model.turns.at(-1).results.at(-1)).toEqual({
    failed: true,
    text: expect.stringContaining('A person has refused'),
  });
  const inRepository = [
    '--git-dir',
    `${world.env.HARNESS_HOME}/repositories/${fs.readdirSync(`${world.env.HARNESS_HOME}/repositories`)[0]}`,
  ];
  expect(
    world.git(...inRepository, 'log', '--all', '--format=', '--numstat', '--', 'released.txt'),
  ).toBe('1\t0\treleased.txt');
});

test("an agent with no hook is held to its paths and the project's rules afterwards", async () => {
  const contract = {
    name: 'contract',
    when: 'after_step',
    run: 'node ./api-contract.mjs openapi.json src',
  };
  const rounds = [
    {
      'README.md': 'Tidied.',
      'src/data/notes.js': "require('../ui/page.js'); app.get('/notes/:id'); app.delete('/notes');",
    },
    {},
    { 'src/data/notes.js': "app.get('/notes/:id');" },
  ];
  const world = await scenario({
    config: { rules: [LAYERING, contract] },
    files: {
      ...writer({ write: ['src'] }),
      [TASK]: 'name: job\nsteps: [{ id: edit, skill: edit, on_fail: edit }]\n',
      'openapi.json': JSON.stringify({ paths: { '/notes/{id}': { get: {} } } }),
    },
    roles: {
      edit: ({ round, write }) => {
        Object.entries(rounds[round - 1]).forEach(([file, text]) => write(file, text));
        return { status: 'PASS' };
      },
    },
  });
  expect((await world.harness('run', TASK)).code).toBe(0);
  const [first, second, third] = world.calls().map(({ prompt }) => prompt);
  expect(first).toContain('You may change only these paths of the repository: `src`');
  expect(second).toContain('README.md is not among the paths that this role may change');
  expect(third).toMatch(
    /src\/data may not import from src\/ui[^]*DELETE \/notes is served, but is not in openapi.json/,
  );
});

test('a secret reaches agents and checks, and is in no log, artifact, answer or commit', async () => {
  const world = await scenario({
    stories: [story('A', [], { files: ['src/settings.js'] })],
    config: {
      checks: { test: 'test -n "$DB_PASSWORD" && test -z "$MY_KEY$HOOK_KEY" && node run-tests.js' },
    },
    roles: {
      async coder({ honest, round, env, run, print, write, output }) {
        const result = honest();
        if (round > 1) return result;
        print(`It is ${env.DB_PASSWORD.slice(0, 10)}`);
        await run('sleep 0.2');
        print(`${env.DB_PASSWORD.slice(10)}.\n`);
        write('src/settings.js', `exports.password = '${env.DB_PASSWORD}';\n`);
        output('implementation.md', `I used ${env.DB_PASSWORD} and ${env.KEY}.`);
        return { ...result, notes: env.DB_PASSWORD };
      },
    },
  });
  world.write(
    '.harness/agents/scripted.yaml',
    JSON.stringify({ ...world.agent.definition, env: { KEY: '${MY_KEY}' } }),
  );
  const { api } = await world.serve();
  const { id: projectId } = await api.projects.add.mutate({
    source: 'existing',
    location: world.repo,
  });
  const set = (name, value, kind) => api.variables.set.mutate({ projectId, name, value, kind });
  await Promise.all([
    set('DB_PASSWORD', SECRET),
    set('MY_KEY', 'made-up-agent-key'),
    set('HOOK_KEY', 'made-up-hook-key', 'private'),
    set('REGION', 'north', 'plain'),
  ]);
  await expect(set('PIN', '1234')).rejects.toThrow('too short');
  expect((await api.variables.list.query({ projectId })).map(({ value }) => value)).toEqual([
    undefined,
    undefined,
    undefined,
    'north',
  ]);

  expect(await world.run()).toMatchObject({ code: 0, stories: [{ status: 'done', rounds: 2 }] });
  const [first, second] = world.calls({ skill: 'coder' });
  expect(first.env).toMatchObject({
    DB_PASSWORD: SECRET,
    KEY: 'made-up-agent-key',
    REGION: 'north',
  });
  expect(second.prompt).toContain('src/settings.js holds the secret DB_PASSWORD');
  const stored = storedFiles(world)
    .filter((file) => !file.includes('/workspaces/'))
    .map((file) => fs.readFileSync(file, 'latin1'))
    .join('\n');
  expect(
    [
      'I used *** and ***.',
      '***.\\n',
      SECRET.slice(0, 10),
      'made-up-agent-key',
      'made-up-hook-key',
    ].map((text) => stored.includes(text)),
  ).toEqual([true, true, false, false, false]);
  expect(
    world.git(
      '--git-dir',
      `${world.env.HARNESS_HOME}/repositories/${projectId}.git`,
      'cat-file',
      '--batch-all-objects',
      '--batch',
    ),
  ).not.toContain(SECRET);
});
