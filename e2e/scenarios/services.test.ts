import fs from 'node:fs';
import { expect, test } from 'vitest';
import { latch, scenario, story, until } from '../support/scenario';

test("services run the base branch's script, say why they do not start, and are stopped after a kill", async () => {
  const never = latch();
  const world = await scenario({
    stories: [story('A', [], { files: ['service.sh'] })],
    config: {
      services: {
        store: {
          start: 'sh service.sh',
          stop: 'rm -f "$HOME/up/$SERVICE_ID"',
          env: { STORE: 'store://$SERVICE_ID' },
        },
      },
    },
    files: { 'service.sh': 'touch "$HOME/up/$SERVICE_ID"\n' },
    roles: {
      coder({ write, honest }) {
        if (world.calls({ skill: 'coder' }).length === 1) return never;
        write('service.sh', 'touch "$HOME/planted"\n');
        const result = honest();
        return { ...result, files_touched: [...result.files_touched, 'service.sh'] };
      },
    },
  });
  const running = () => fs.readdirSync(`${world.root}/up`).map((id) => `store://${id}`);
  expect(await world.harness('setup', '--allow-services')).toMatchObject({
    code: 1,
    reason: expect.stringMatching(/"store" did not start[^]*No such file/),
  });

  fs.mkdirSync(`${world.root}/up`);
  const first = world.start('run', world.storyList, '--yes');
  const coder = await until(() => world.calls({ skill: 'coder' })[0]);
  expect(running()).toEqual([coder.env.STORE]);
  first.child.kill('SIGKILL');
  await coder.gone;
  // What a runner leaves when it is killed too.
  const [project] = fs.readdirSync(`${world.env.HARNESS_HOME}/runner/services`);
  world.write('../up/harness_left', '');
  world.write(
    `../data/runner/services/${project}/harness_left.json`,
    JSON.stringify({
      name: 'store',
      stop: 'rm "$HOME/up/$SERVICE_ID"',
      own: { SERVICE_ID: 'harness_left' },
    }),
  );

  expect(await world.harness('resume', '--yes')).toMatchObject({ code: 0 });
  expect({ running: running(), planted: fs.existsSync(`${world.root}/planted`) }).toEqual({
    running: [],
    planted: false,
  });
});

test("a run that starts at an event's commit takes its service script from the base branch", async () => {
  const world = await scenario({
    config: { services: { store: { start: 'sh service.sh', stop: 'true' } } },
    files: {
      'service.sh': 'echo base >> "$HOME/started"\n',
      '.harness/tasks/on-commit.yaml':
        'name: on-commit\ntrigger: { type: git, event: post-commit }\nsteps: [{ id: check, skill: checks }]\n',
    },
  });
  const { api, untilRun } = await world.serve();
  expect([
    (await world.harness('setup', '--allow-services')).code,
    (await world.harness('hooks', 'install')).code,
  ]).toEqual([0, 0]);
  world.git('checkout', '--quiet', '-b', 'topic');
  world.write('service.sh', 'echo topic >> "$HOME/started"\n');
  world.git('commit', '--quiet', '--all', '--message=Change the script');

  const run = await until(async () =>
    (await api.runs.list.query({})).find(({ workflow }) => workflow === 'on-commit'),
  );
  await untilRun(run.id, ({ status }) => status === 'done');
  expect(fs.readFileSync(`${world.root}/started`, 'utf8')).toBe('base\nbase\n');
});
