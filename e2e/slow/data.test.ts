import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { PROJECT_ROOT } from '../support/environment';
import { enrol, signIn } from '../support/people';
import { processTree } from '../support/processes';
import { latch, scenario, story, until } from '../support/scenario';

const UNGATED = { gates: { plan: false, delivery: false } };

test('a backup taken in mid-run restores into the running server, and into a new data folder, and the run goes on from it', async () => {
  const backedUp = latch();
  const world = await scenario({
    stories: [story('A')],
    config: { gates: { plan: false } },
    roles: { validator: ({ honest }) => backedUp.then(honest) },
  });
  const server = await world.serve();
  const { projectId, runId } = await server.startRun();
  const email = await enrol(server, projectId, 'member', 'member');
  await until(() => world.calls({ skill: 'validator' }).length === 1);
  const folder = path.join(world.root, 'my backup');
  expect(await world.harness('backup', folder)).toMatchObject({ code: 0, folder });
  await expect(server.api.data.backUp.mutate({ folder })).rejects.toThrow('new or empty folder');
  await expect(server.api.data.restore.mutate({ folder: world.repo })).rejects.toThrow(
    'not a whole backup',
  );

  await server.api.steering.cancel.mutate({ runId });
  const restored = await world.harness('restore', folder);
  expect(restored).toMatchObject({ code: 0, paused: [runId], needsRestart: false });
  expect(fs.existsSync(path.join(restored.previous, 'harness.db'))).toBe(true);
  expect(await server.api.runs.get.query({ runId })).toMatchObject({
    status: 'paused',
    stories: [{ step: 'validate' }],
  });
  expect((await (await signIn(server.url, email)).query('runs.get', { runId })).status).toBe(200);

  server.child.kill('SIGTERM');
  await server.ended;
  fs.rmSync(world.env.HARNESS_HOME, { recursive: true });
  backedUp.open();
  expect(await world.harness('restore', folder)).toMatchObject({ code: 0 });
  expect(await world.harness('resume', '--yes')).toMatchObject({
    code: 0,
    stories: [{ status: 'done' }],
  });
  expect(world.calls({ skill: 'coder' }).length).toBe(1);
  expect(world.show('main', 'src/A.js')).toBeTruthy();
});

test('a disk with too little room starts nothing and says so; a laptop is kept awake while a run is under way; old logs go', async () => {
  const world = await scenario({
    stories: [story('A')],
    config: { ...UNGATED, log_days: 1e-9 },
    env: { HARNESS_MIN_FREE_MB: '1000000000', HARNESS_KEEP_AWAKE: 'on' },
  });
  const awake = path.join(world.root, 'awake');
  for (const name of ['systemd-inhibit', 'caffeinate']) {
    fs.chmodSync(
      world.write(`../bin/${name}`, `#!/bin/sh\ntouch "${awake}"; cat; rm "${awake}"\n`),
      0o755,
    );
  }
  world.env.PATH = `${path.join(world.root, 'bin')}:${world.env.PATH}`;

  const command = world.start('run', world.storyList);
  await until(
    () => command.said.stderr.includes('Work is paused: the disk') && fs.existsSync(awake),
  );
  command.child.kill('SIGKILL');
  await until(() => !fs.existsSync(awake));
  expect(world.calls()).toEqual([]);

  delete world.env.HARNESS_MIN_FREE_MB;
  expect(await world.harness('resume')).toMatchObject({ code: 0, stories: [{ rounds: 1 }] });

  const logs = () => fs.readdirSync(path.join(world.env.HARNESS_HOME, 'logs'));
  expect(logs().length).toBeGreaterThan(0);
  await world.serve();
  await until(() => logs().length === 0);
});

test("a disk that really fills under a coder pauses the run, and the coder's edits are there once it has room", async () => {
  const found = [];
  const world = await scenario({
    env: { HARNESS_MIN_FREE_MB: '5', HARNESS_SANDBOX: 'off' },
    files: {
      '.harness/skills/write/skill.yaml': 'name: write\neffect: write\n',
      '.harness/skills/write/prompt.md': 'Write.\n',
      'flow.yaml': 'name: flow\nsteps: [{ id: write, skill: write }]\n',
    },
    roles: {
      // The small disk is seen only from inside, so the agent does all by its own commands.
      async write({ run }) {
        found.push((await run('cat notes.txt')).stdout);
        await run(
          found.length === 1
            ? `echo kept > notes.txt; head -c 100000000 /dev/zero > '${filler}'`
            : `echo '{"status":"PASS"}' > "$HARNESS_OUT/result.json"`,
        );
      },
    },
  });
  const filler = path.join(world.env.HARNESS_HOME, 'filler');
  fs.mkdirSync(world.env.HARNESS_HOME);
  const onSmallDisk = [
    '--die-with-parent',
    '--dev-bind',
    '/',
    '/',
    '--size',
    '40000000',
    '--tmpfs',
    world.env.HARNESS_HOME,
  ];
  const child = spawn(
    'bwrap',
    [
      ...onSmallDisk,
      process.execPath,
      path.join(PROJECT_ROOT, 'bin/harness.js'),
      'run',
      'flow.yaml',
    ],
    {
      cwd: world.repo,
      env: world.env,
    },
  );
  onTestFinished(() => child.kill('SIGKILL'));
  let said = '';
  child.stderr.on('data', (text) => (said += text));

  await until(
    () => said.includes('Work is paused: the disk') && said.includes('could not be saved'),
  );
  fs.rmSync(`/proc/${processTree(child.pid)[1].pid}/root${filler}`);
  expect(await once(child, 'exit'), said).toEqual([0, null]);
  expect(found).toEqual(['', 'kept\n']);
});
