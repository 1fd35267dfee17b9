import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { latch, scenario, story, until } from '../support/scenario';

const UNGATED = { gates: { plan: false, delivery: false } };

function cutDatabase({ env }, bytes) {
  const file = path.join(env.HARNESS_HOME, 'harness.db');
  for (const side of ['-wal', '-shm']) fs.rmSync(file + side, { force: true });
  fs.truncateSync(file, bytes);
}

test('a damaged database is named and can be restored over, and a run that was delivered since does not land again', async () => {
  const backedUp = latch();
  const world = await scenario({
    stories: [story('A')],
    config: UNGATED,
    roles: { coder: ({ honest }) => backedUp.then(honest) },
  });
  const folder = path.join(world.root, 'backup');
  const { ended } = world.start('run', world.storyList);
  await until(() => world.calls({ skill: 'coder' }).length === 1);
  await world.harness('backup', folder);
  backedUp.open();
  expect((await ended).code).toBe(0);

  for (const bytes of [10_000, 0]) {
    cutDatabase(world, bytes);
    expect(await world.start('status').ended).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^The database .* is damaged.*harness restore/),
    });
  }
  expect((await world.start('restore', world.repo).ended).stderr).toContain('not a whole backup');
  expect(await world.harness('restore', folder)).toMatchObject({
    code: 0,
    paused: [],
    delivered: [expect.any(String)],
  });
  await world.start('resume', '--yes').ended;
  expect(world.calls({ skill: 'coder' })).toHaveLength(1);
});

test('a project that was made from nothing comes back with its backup, in another data folder', async () => {
  const world = await scenario();
  const first = await world.serve();
  const project = { source: 'empty', name: 'New', instructions: 'Be brief.' };
  const { id: projectId, location } = await first.api.projects.add.mutate(project);
  fs.writeFileSync(path.join(location, 'yarn.lock'), 'not committed');
  const folder = path.join(world.root, 'backup');
  await first.api.data.backUp.mutate({ folder });
  first.child.kill('SIGTERM');
  await first.ended;
  fs.rmSync(world.env.HARNESS_HOME, { recursive: true });

  world.env.HARNESS_HOME = path.join(world.root, 'elsewhere');
  expect((await world.harness('restore', folder)).code).toBe(0);
  const { api } = await world.serve();
  const moved = (await api.projects.get.query({ projectId })).location;
  expect(fs.readFileSync(path.join(moved, 'yarn.lock'), 'utf8')).toBe('not committed');
  expect(world.git('-C', moved, 'show', 'main:AGENTS.md')).toBe('Be brief.');
});

test('an option that takes one value is refused when it is given twice', async () => {
  const world = await scenario();
  expect(await world.start('run', 'a.md', '--repo', 'a', '--repo', 'b').ended).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/--repo.*only once/),
  });
});
