import fs from 'node:fs';
import { expect, test } from 'vitest';
import { PROSE, scenario, story, until } from '../support/scenario';

test('gates hold across restarts, refuse a stale decision, and turn a rejected delivery into follow-up stories', async () => {
  const feedback = '再加一个 "export"; keep ${this} and {{that}}';
  const splitter = ({ prompt, stories }) => ({
    status: 'PASS',
    stories: prompt.includes(feedback) ? [stories[1]] : [stories[0]],
  });
  const world = await scenario({
    stories: [story('A'), story('B', ['A'])],
    roles: { 'story-splitter': splitter },
    config: { gates: { design: true } },
  });
  const { run: runId, code } = await world.harness(
    'run',
    world.write('../PRD.md', PROSE),
    '--no-wait',
  );
  expect(code).toBe(3);

  const { api, untilRun } = await world.serve();
  const gateAt = async (path, besides) =>
    (
      await untilRun(
        runId,
        ({ requests }) => requests[0]?.path === path && requests[0].id !== besides,
      )
    ).requests[0].id;
  const decide = (requestId, decision = { kind: 'approved' }) =>
    api.runs.decide.mutate({ runId, requestId, decision });
  await decide(await gateAt('plan'));
  const firstDesign = await gateAt('stories/A/review');
  await decide(firstDesign, { kind: 'rejected', text: 'Simpler, please.' });
  const secondDesign = await gateAt('stories/A/review', firstDesign);
  await expect(decide(firstDesign)).rejects.toThrow('already rejected');
  await decide(secondDesign);
  await decide(await gateAt('accept'), { kind: 'rejected', text: feedback });
  expect(world.show('main', 'src/A.js')).toBeUndefined();

  const { stories } = await world.harness('resume', runId, '--yes');
  expect(stories.map(({ id, status }) => `${id} ${status}`)).toEqual(['A done', 'B done']);
  expect(world.calls({ id: 'A' }).map(({ skill }) => skill)).toEqual([
    'designer',
    'design-reviewer',
    'design-reviewer',
    'coder',
    'validator',
  ]);
  expect(world.show('main', 'src/B.js')).toBeDefined();
});

test('in an empty repository the splitter proposes the commands, and they apply from the first story on', async () => {
  const commands = {
    setup: 'test -f run-tests.js && touch installed',
    checks: { test: 'test -f installed && node run-tests.js' },
  };
  const coder = ({ id, write, honest }) => {
    const result = honest();
    if (id === 'A') {
      write(
        'run-tests.js',
        "for (const file of require('node:fs').readdirSync('test')) require(`./test/${file}`);\n",
      );
    }
    return {
      ...result,
      files_touched: [...result.files_touched, ...(id === 'A' ? ['run-tests.js'] : [])],
    };
  };
  const world = await scenario({
    stories: [story('A', [], { files: ['run-tests.js'] }), story('B')],
    files: { 'run-tests.js': null, 'src/sum.js': null, 'test/sum.test.js': null },
    config: { checks: {}, gates: { plan: false } },
    roles: { coder, 'story-splitter': ({ honest }) => ({ ...honest(), commands }) },
  });
  const { code, run } = await world.harness('run', world.write('../PRD.md', PROSE), '--no-wait');
  expect([code, world.calls({ skill: 'designer' })]).toEqual([3, []]);

  const { stories, outputs } = await world.harness('resume', run, '--yes');
  expect(stories.map(({ status, rounds }) => `${status} ${rounds}`)).toEqual(['done 1', 'done 1']);
  expect(outputs.stories[0].check.checks).toMatchObject([
    { command: commands.checks.test, passed: true },
  ]);
  expect(world.git('ls-tree', '--name-only', 'main')).not.toContain('installed');
});

test('delivery to a remote merges in what the base branch gained, and a local one never touches unsaved work', async () => {
  const validator = ({ honest }) => {
    world.write('NEWS.md', `Meanwhile ${world.agent.calls.length}.\n`);
    world.git('add', 'NEWS.md');
    world.git('commit', '--message=Meanwhile');
    if (world.calls({ skill: 'validator' }).length === 1) world.git('push', remote, 'main');
    return honest();
  };
  const world = await scenario({ stories: [story('A')], roles: { validator } });
  const remote = `${world.root}/remote.git`;
  world.git('clone', '--bare', '.', remote);
  expect((await world.run(world.storyList, '--repo', `file://${remote}`)).code).toBe(0);
  expect(
    world.git('--git-dir', remote, 'ls-tree', '-r', '--name-only', 'main').split('\n'),
  ).toEqual(expect.arrayContaining(['NEWS.md', 'src/A.js']));

  const inTheWay = world.write('src/A.js', '// mine\n');
  const refused = await world.run();
  expect([refused.code, refused.reason, fs.readFileSync(inTheWay, 'utf8')]).toEqual([
    1,
    expect.stringContaining('src/A.js'),
    '// mine\n',
  ]);
  fs.rmSync(inTheWay);
  expect((await world.harness('resume')).code).toBe(0);
  expect(fs.readFileSync(inTheWay, 'utf8')).toContain('"A"');
});

test('a remote that cannot be reached for a while delays delivery, and needs nobody', async () => {
  const validator = ({ honest }) => {
    fs.renameSync(remote, `${remote}.away`);
    return honest();
  };
  const world = await scenario({ stories: [story('A')], roles: { validator } });
  const remote = `${world.root}/remote.git`;
  world.git('clone', '--bare', '.', remote);
  const { api, untilRun } = await world.serve();
  const running = world.run(world.storyList, '--repo', `file://${remote}`);
  const [{ id: runId }] = await until(() =>
    api.runs.list.query({}).then((runs) => runs.length > 0 && runs),
  );
  await untilRun(runId, ({ steps }) =>
    steps.some(({ reason }) => reason?.en.startsWith('Will be tried again: Git cannot read')),
  );
  fs.renameSync(`${remote}.away`, remote);
  expect((await running).code).toBe(0);
  expect(await api.runs.step.query({ runId, path: 'stories/A/audit' })).toMatchObject({
    status: 'passed',
    attempts: [{ skill: 'audit' }],
  });
});
