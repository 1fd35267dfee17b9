import fs from 'node:fs';
import { expect, test } from 'vitest';
import { inProcess, story } from '../support/in-process';

/** Gives the world a bare remote, and the options that start a run on it. */
function cloneAsRemote(world) {
  const remote = `${world.root}/remote.git`;
  world.git('clone', '--bare', '.', remote);
  return { remote, onRemote: { project: { location: `file://${remote}` } } };
}

test('delivery to a remote merges in what the base branch gained', async () => {
  const validator = ({ honest }) => {
    world.write('NEWS.md', 'Meanwhile.\n');
    world.git('add', 'NEWS.md');
    world.git('commit', '--message=Meanwhile');
    world.git('push', remote, 'main');
    return honest();
  };
  const world = await inProcess({ stories: [story('A')], roles: { validator } });
  const { remote, onRemote } = cloneAsRemote(world);

  expect(await world.run(world.storyList, onRemote)).toMatchObject({ status: 'done' });
  expect(
    world.git('--git-dir', remote, 'ls-tree', '-r', '--name-only', 'main').split('\n'),
  ).toEqual(expect.arrayContaining(['NEWS.md', 'src/A.js']));
});

test('delivery to a checkout never touches unsaved work, and goes on once that is gone', async () => {
  const world = await inProcess({ stories: [story('A')] });
  const inTheWay = world.write('src/A.js', '// mine\n');
  const { id: runId, status, steps } = await world.run();

  expect([status, fs.readFileSync(inTheWay, 'utf8')]).toEqual(['blocked', '// mine\n']);
  expect(steps.at(-1).reason.en).toContain('src/A.js');

  fs.rmSync(inTheWay);
  await world.api.runs.resume.mutate({ runId });
  expect(await world.finish(runId)).toMatchObject({ status: 'done' });
  expect(fs.readFileSync(inTheWay, 'utf8')).toContain('"A"');
});

test('a remote that cannot be reached for a while delays delivery, and needs nobody', async () => {
  const validator = ({ honest }) => {
    fs.renameSync(remote, `${remote}.away`);
    return honest();
  };
  const world = await inProcess({ stories: [story('A')], roles: { validator } });
  const { remote, onRemote } = cloneAsRemote(world);
  const { runId } = await world.startRun(world.storyList, onRemote);
  const finishing = world.finish(runId);
  await world.untilRun(runId, ({ steps }) =>
    steps.some(({ reason }) => reason?.en.startsWith('Will be tried again: Git cannot read')),
  );
  fs.renameSync(`${remote}.away`, remote);

  expect(await finishing).toMatchObject({ status: 'done' });
  expect(await world.api.runs.step.query({ runId, path: 'stories/A/audit' })).toMatchObject({
    status: 'passed',
    attempts: [{ skill: 'audit' }],
  });
});

test('delivery runs no hook, although an agent wrote one where the checkout looks for them', async () => {
  const coder = (call) => {
    fs.chmodSync(call.write('hooks/post-merge', '#!/bin/sh\ntouch escaped\n'), 0o755);
    return { ...call.honest(), files_touched: [...call.ownFiles, 'hooks/post-merge'] };
  };
  const world = await inProcess({
    stories: [story('A', [], { files: ['hooks'] })],
    roles: { coder },
  });
  world.git('config', 'core.hooksPath', 'hooks');

  expect(await world.run()).toMatchObject({ status: 'done' });
  expect([world.git('ls-files', '--stage', 'hooks'), world.git('status', '--porcelain')]).toEqual([
    expect.stringMatching(/^100755/),
    '',
  ]);
});
