import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { startChat } from '../support/chat-stand-in';
import { scenario, until } from '../support/scenario';
import { example, serveProject } from '../support/workflows';

const task = (name, trigger, step, more = {}) => ({
  [`.harness/tasks/${name}.yaml`]: JSON.stringify({
    name,
    trigger,
    steps: [{ id: 'only', skill: 'shell', ...step }],
    ...more,
  }),
});

test('cron does not overlap, and makes up for downtime once', async () => {
  const world = await scenario({
    files: task(
      'tick',
      { type: 'cron', schedule: '* * * * * *', timezone: 'Asia/Shanghai' },
      { params: { command: 'true' }, human_review: true },
    ),
  });
  const first = await serveProject(world);
  const { workflows } = await first.api.workflows.list.query({ projectId: first.projectId });
  expect(workflows.filter(({ nextStart }) => nextStart).map(({ name }) => name)).toEqual(['tick']);
  const run = await first.nthRun(0, 'waiting');
  expect((await first.notes(2)).slice(0, 2)).toEqual([
    `tick started as run ${run.id}.`,
    `tick was skipped: run ${run.id} has not ended.`,
  ]);
  first.child.kill('SIGTERM');
  await first.ended;
  expect((await world.harness('approve', run.id)).status).toBe('done');
  const down = Date.now();
  // The downtime is what is being tested.
  await sleep(4000);

  const { api, projectId, nthRun, runs } = await serveProject(world);
  await nthRun(1, 'waiting');
  const since = (await api.workflows.activity.query({ projectId })).queuedEvents.filter(
    ({ at }) => at > down,
  );
  // One for the downtime, and one for each second that has begun since.
  expect(since.length).toBeLessThanOrEqual(
    1 + Math.floor(since[0].at / 1000) - Math.floor(since.at(-1).at / 1000) + 1,
  );
  expect(await runs()).toHaveLength(2);
  expect(world.git('branch', '--list', 'harness/*')).toBe('');
});

test('an Alertmanager alert starts a workflow once, with its text as data, and only with the secret', async () => {
  const trigger = {
    type: 'webhook',
    when: "${trigger.payload.status} == 'firing'",
    params: { summary: '${trigger.payload.alerts.0.annotations.summary}' },
  };
  const world = await scenario({
    files: task(
      'triage',
      trigger,
      { params: { command: 'printf %s "${input.summary}"' } },
      { inputs: [{ name: 'summary', required: true }] },
    ),
  });
  const { hook, nthRun, notes, runs } = await serveProject(world, {
    WEBHOOK_SECRET: 'made-up-secret',
  });
  const summary = 'Disk is "full" $(echo no)';
  const alert = (status) =>
    JSON.stringify({
      version: '4',
      groupKey: '{}:{alertname="Disk"}',
      status,
      receiver: 'harness',
      alerts: [{ status, labels: { alertname: 'Disk' }, annotations: { summary } }],
    });
  const send = async (body, secret = 'made-up-secret') =>
    (
      await fetch(`${hook}/triage`, {
        method: 'POST',
        body,
        headers: { authorization: `Bearer ${secret}` },
      })
    ).status;

  expect([
    await send(alert('firing'), 'wrong'),
    await send('{'),
    await send(' '.repeat(6_000_000)),
  ]).toEqual([401, 400, 413]);
  expect(await Promise.all([send(alert('firing')), send(alert('firing'))])).toEqual([202, 202]);
  await send(alert('resolved'));
  expect((await nthRun(0, 'done')).outputs.only.stdout).toBe(summary);
  expect(await notes(2)).toEqual([
    expect.stringContaining('started'),
    expect.stringContaining('trigger.payload.status is "resolved"'),
  ]);
  expect(await runs()).toHaveLength(1);
});

test('summarize-commit starts from a git hook, which leaves the existing ones working', async () => {
  const chat = await startChat();
  const world = await scenario({
    config: { notify: { slack: { ...chat.channels.slack, events: [] } } },
    files: example('summarize-commit'),
    roles: {
      'summarize-change': ({ prompt }) => ({
        status: 'PASS',
        summary: `Adds ${/\+\+\+ b\/(\S+)/.exec(prompt)[1]}`,
      }),
    },
  });
  const hooks = {
    'post-commit': '#!/bin/sh\necho "$(basename "$0")" >> ../hooks.log\nexit 0\n',
    'post-merge': `#!${process.execPath}\nrequire('fs').appendFileSync('../hooks.log', 'merged\\n');\n`,
  };
  for (const [name, text] of Object.entries(hooks)) {
    fs.chmodSync(world.write(`.git/hooks/${name}`, text), 0o755);
  }
  const commit = (file) => {
    world.write(file, file);
    world.git('add', file);
    return world.git('commit', '--quiet', '--message', file);
  };
  const setUp = await serveProject(world, chat.secrets);
  expect([
    (await world.harness('hooks', 'install')).code,
    (await world.harness('hooks', 'install')).code,
  ]).toEqual([0, 0]);
  setUp.child.kill('SIGTERM');
  await setUp.ended;

  commit('missed.txt');
  await until(() => Date.now() > fs.statSync(`${world.root}/hooks.log`).mtimeMs + 20);
  commit('newest.txt');
  const { nthRun, runs } = await serveProject(world);
  await nthRun(0, 'done');
  world.git('switch', '--quiet', '--create', 'feature');
  commit('live.txt');
  await nthRun(1, 'done');
  world.git('switch', '--quiet', 'main');
  world.git('merge', '--quiet', 'feature');
  expect(chat.received.slack).toEqual([
    expect.stringContaining('Adds newest.txt'),
    expect.stringContaining('Adds live.txt'),
  ]);
  expect(await runs()).toHaveLength(2);
  expect(fs.readFileSync(`${world.root}/hooks.log`, 'utf8')).toBe(
    `${'post-commit\n'.repeat(3)}merged\n`,
  );

  await world.harness('hooks', 'uninstall');
  for (const [name, text] of Object.entries(hooks)) {
    expect(fs.readFileSync(`${world.repo}/.git/hooks/${name}`, 'utf8')).toBe(text);
  }
});

test('daily-lint has a failing lint mended and delivered, and calls no agent once it is quiet', async () => {
  const world = await scenario({
    config: { checks: { lint: '! grep -n var src/old.js' } },
    files: { 'src/old.js': 'var a;\n' },
    roles: {
      'lint-fix': ({ prompt, write }) => {
        write('src/old.js', prompt.includes('1:var a;') ? 'let a;\n' : '');
        return { status: 'PASS' };
      },
    },
  });
  expect((await world.harness('start', 'daily-lint', '--yes')).code).toBe(0);
  expect(world.show('main', 'src/old.js')).toBe('let a;');
  expect((await world.harness('start', 'daily-lint')).code).toBe(0);
  expect(world.calls()).toHaveLength(1);
});
