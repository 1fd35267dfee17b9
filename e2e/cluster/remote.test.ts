import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { lastingPort } from '../support/postgres';
import { startRunner } from '../support/runners';
import { scenario, story } from '../support/scenario';

test('a server that listens on every address gives a runner its submodules, and the runner drops what deleted runs and projects left', async () => {
  const port = await lastingPort();
  // A server that listened on 127.0.0.1 alone would not be reached here.
  const url = `http://127.0.0.2:${port}`;
  const world = await scenario({
    stories: [story('A')],
    files: {
      'test/library.test.js':
        "require('node:assert').equal(require('../vendor/library/inner/index.js'), 'pinned');\n",
    },
    env: {
      HARNESS_HOST: '0.0.0.0',
      HARNESS_PORT: String(port),
      HARNESS_URL: url,
      HARNESS_LOCAL_RUNNER: 'off',
    },
    config: { gates: { plan: false, delivery: false } },
  });
  const [inner, library] = ['inner', 'library'].map((name) =>
    path.dirname(
      world.write(
        `../${name}/index.js`,
        `module.exports = '${name === 'inner' ? 'pinned' : name}';\n`,
      ),
    ),
  );
  const inside = (folder, ...args) =>
    world.git('-C', folder, '-c', 'protocol.file.allow=always', ...args);
  const commit = (folder) =>
    [
      ['add', '--all'],
      ['commit', '-qm', 'Add'],
    ].forEach((args) => inside(folder, ...args));
  for (const folder of [inner, library]) inside(folder, 'init', '-q');
  commit(inner);
  inside(library, 'submodule', 'add', inner, 'inner');
  commit(library);
  inside(world.repo, 'submodule', 'add', library, 'vendor/library');
  inside(world.repo, 'submodule', 'update', '--init', '--recursive');
  commit(world.repo);

  const server = await world.serve();
  expect(new URL(server.link).origin).toBe(url);
  expect((await fetch(`http://127.0.0.3:${port}/healthz`)).status).toBe(403);
  const { runId } = await server.startRun();

  const conversations = path.join(world.root, 'runner-far/data/runner/conversations');
  for (const id of [runId, 'deleted']) {
    fs.mkdirSync(path.join(conversations, id, 'step'), { recursive: true });
  }
  const runner = await startRunner(world, { ...server, url }, 'far');
  expect(fs.readdirSync(conversations)).toEqual([runId]);

  const run = await server.untilRun(runId, ({ status }) => status !== 'running');
  expect(run, JSON.stringify(run.reason)).toMatchObject({
    status: 'done',
    stories: [{ rounds: 1 }],
  });
  expect(world.calls().every(runner.ran)).toBe(true);

  async function restart({ child, ended, token }) {
    child.kill('SIGTERM');
    await ended;
    return startRunner(world, { ...server, url }, 'far', { token });
  }
  const keptIn = (name) => fs.readdirSync(path.join(conversations, '..', name));
  const restarted = await restart(runner);
  expect(keptIn('conversations')).toEqual([runId]);
  expect(keptIn('clones')).toEqual([`${run.project.id}.git`]);
  expect(keptIn('workspaces')).toContain(`${run.project.id}-agent`);

  await server.api.upkeep.delete.mutate({ projectId: run.project.id });
  fs.mkdirSync(path.join(conversations, '../workspaces/elsewhere-agent'));
  await restart(restarted);
  expect(['clones', 'conversations', 'workspaces'].flatMap(keptIn)).toEqual(['elsewhere-agent']);
});

test('a delivery that takes longer than a lease is not given up', async () => {
  const world = await scenario({
    stories: [story('A')],
    env: { HARNESS_LEASE_SECONDS: '10' },
    config: { gates: { plan: false } },
  });
  const server = await world.serve();
  const { runId } = await server.startRun();
  const { requests } = await server.untilRun(runId, ({ status }) => status === 'waiting');
  // Away from main, the delivery is a push, which the repository's hooks can hold up.
  world.git('checkout', '--quiet', '--detach');
  const slowly = `#!/bin/sh\nif [ "$1" = prepared ] && grep -q refs/heads/main; then touch ${world.root}/slowed; sleep 30; fi\n`;
  fs.chmodSync(world.write('.git/hooks/reference-transaction', slowly), 0o755);
  const before = (await server.api.overview.attempts.query({ runId })).length;
  await server.api.runs.decide.mutate({
    runId,
    requestId: requests[0].id,
    decision: { kind: 'approved' },
  });
  await server.untilRun(runId, ({ status }) => status === 'done');
  expect(fs.existsSync(path.join(world.root, 'slowed'))).toBe(true);
  expect(await server.api.overview.attempts.query({ runId })).toHaveLength(before + 1);
});
