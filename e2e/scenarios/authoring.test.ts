import fs from 'node:fs';
import { expect, test } from 'vitest';
import { scenario } from '../support/scenario';

test('init gives a workflow that validates and runs, and eject copies a built-in out, once', async () => {
  const world = await scenario({
    roles: {
      explain: ({ prompt }) => ({ status: 'PASS', explanation: /to (.+?),/.exec(prompt)[1] }),
    },
  });
  fs.rmSync(`${world.repo}/.harness`, { recursive: true });
  expect((await world.harness('init')).written).toContain('.harness/tasks/explain.yaml');
  world.write('.harness/agents/scripted.yaml', JSON.stringify(world.agent.definition));
  const { outputs } = await world.harness(
    'start',
    'explain',
    '--agent',
    'scripted',
    '--param',
    'audience=a tester',
  );
  expect(outputs.explain.explanation).toBe('a tester');

  expect((await world.harness('eject', 'coder')).written.sort()).toEqual([
    '.harness/skills/coder/prompt.md',
    '.harness/skills/coder/skill.yaml',
  ]);
  const schema = /\$schema=(\S+)/.exec(
    fs.readFileSync(`${world.repo}/.harness/skills/coder/skill.yaml`, 'utf8'),
  )[1];
  expect(
    JSON.parse(fs.readFileSync(`${world.repo}/.harness/skills/coder/${schema}`, 'utf8')).properties,
  ).toHaveProperty('retry');
  expect(await world.harness('eject', 'coder')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('there already'),
  });
  expect(await world.harness('validate')).toMatchObject({ code: 0, mistakes: [] });
  world.write('.harness/config.yaml', 'agent: claude\nmax_round: 3\n');
  expect(await world.harness('validate')).toMatchObject({
    code: 2,
    mistakes: [
      '.harness/config.yaml:2: There is no key "max_round" here. Did you mean "max_rounds"?',
    ],
  });
});

test('extends takes in a folder and a pinned git URL, and the project has the last word', async () => {
  const says = (name, word) =>
    `name: ${name}\nsteps: [{ id: say, skill: shell, params: { command: printf ${word} } }]\n`;
  const shared = await scenario({
    files: { 'pack/tasks/a.yaml': says('a', 'pinned'), 'pack/tasks/b.yaml': says('b', 'git') },
  });
  const pinned = `file://${shared.repo}#${shared.git('rev-parse', 'HEAD')}:pack`;
  shared.write('pack/tasks/a.yaml', says('a', 'moved'));
  shared.git('commit', '--quiet', '--all', '--message=Move on');
  const files = {
    'add-on/tasks/b.yaml': says('b', 'folder'),
    'add-on/tasks/c.yaml': says('c', 'folder'),
    '.harness/tasks/c.yaml': says('c', 'own'),
  };
  const world = await scenario({ config: { extends: [pinned, '../add-on'] }, files });
  await world.serve();
  const said = await Promise.all(
    ['a', 'b', 'c'].map(async (name) => (await world.harness('start', name)).outputs?.say.stdout),
  );
  expect(said).toEqual(['pinned', 'folder', 'own']);

  world.write('.harness/config.yaml', `extends:\n  - file://${shared.repo}#main\n  - ../missing\n`);
  expect((await world.harness('validate')).mistakes).toEqual([
    expect.stringMatching(/config.yaml:2: Pin/),
    expect.stringMatching(/config.yaml:3: ..\/missing holds no/),
  ]);
});
