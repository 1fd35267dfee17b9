// The ways in which an unattended run could lose work, claim progress, stall or wear out its
// machine.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { processesOf } from '../support/processes';
import { latch, scenario, story, until } from '../support/scenario';

const UNGATED = { gates: { plan: false, delivery: false } };
const within = (folder, name) =>
  fs
    .readdirSync(folder, { recursive: true })
    .filter((file) => path.basename(file) === name)
    .map((file) => path.join(folder, file));
const workspacesOf = ({ env }) =>
  within(path.join(env.HARNESS_HOME, 'runner/workspaces'), 'tree').map((tree) =>
    path.dirname(tree),
  );

const readLog = (api, runId, attemptId) =>
  new Promise((resolve, reject) => {
    const entries = [];
    api.runs.log.subscribe(
      { runId, attemptId },
      {
        onData: ({ data }) => entries.push(...data.items),
        onStopped: () => resolve(entries),
        onError: reject,
      },
    );
  });

test('Ctrl-C and kill -9, in a path with spaces and Chinese: passes and edits are kept, stale locks and detached processes go, resuming approves nothing, and no wake-up is lost', async () => {
  const found = [];
  const world = await scenario({
    folder: 'my 项目 [new] (2)',
    stories: [story('甲 [1]'), story('B', ['甲 [1]'])],
    roles: {
      async coder({ id, read, write, run, honest, gone }) {
        if (id !== 'B') return honest();
        const seen = { edits: read('src/B.js'), dependency: Boolean(read('src/甲 [1].js')) };
        if (found.length === 2) return found.push(seen) && honest();
        write('src/B.js', `// edit ${found.length + 1}\n`);
        await run('setsid nohup sleep 600 >/dev/null 2>&1 &');
        found.push(seen);
        await gone;
      },
    },
  });
  const first = world.start('run', world.storyList, '--yes');
  await until(() => found.length === 1);
  const pressed = Date.now();
  first.child.kill('SIGINT');
  expect((await first.ended).stderr).toContain('harness resume');
  expect(Date.now() - pressed).toBeLessThan(15_000);
  expect(processesOf(world)).toEqual([]);

  const second = world.start('resume');
  await until(() => found.length === 2);
  second.child.kill('SIGKILL');
  await until(() => processesOf(world).length === 0, 'every process to end');
  for (const workspace of workspacesOf(world)) {
    fs.writeFileSync(path.join(workspace, 'index.lock'), '');
    fs.writeFileSync(path.join(workspace, 'index'), 'not an index');
  }

  const waiting = await world.harness('resume', '--no-wait');
  expect(waiting).toMatchObject({
    code: 3,
    status: 'waiting',
    stories: [
      { status: 'done', rounds: 1 },
      { status: 'done', rounds: 1 },
    ],
  });
  expect(found).toEqual(
    [undefined, '// edit 1\n', '// edit 2\n'].map((edits) => ({ edits, dependency: true })),
  );
  expect([
    world.calls({ skill: 'designer' }).length,
    world.calls({ skill: 'coder', id: '甲 [1]' }).length,
  ]).toEqual([2, 1]);
  expect(await world.harness('resume', '--no-wait')).toMatchObject({ code: 3 });

  // No scheduler hears this approval. The next server finds it in the database.
  await world.harness('approve', waiting.run);
  expect(world.show('main', 'src/B.js')).toBeUndefined();
  await world.serve();
  await until(() => world.show('main', 'src/B.js'));
});

test('no false progress: a crash, no change, no result and a question pass nothing; a stalled story frees its lock; cost is unknown; output is only output', async () => {
  const migration = { files: ['db/migrations/1.sql'] };
  const locked = latch();
  const coders = {
    CRASHES: ({ print, crash, gone }) => {
      print('429 ratelimit: quota exceeded, says a test\n');
      crash();
      return gone.then(() => undefined);
    },
    IDLE: ({ output }) => {
      output('implementation.md', '# Done\n');
      return { status: 'PASS', files_touched: [] };
    },
    MUTE: () => undefined,
    ASKS: () => ({ status: 'BLOCKED', blockers: ['Which database?'] }),
    STALLS: ({ honest }) => {
      locked.open();
      return honest();
    },
    WAITS: ({ honest }) => honest(),
  };
  const world = await scenario({
    stories: Object.keys(coders).map((id) =>
      story(id, [], id === 'STALLS' || id === 'WAITS' ? migration : {}),
    ),
    config: { ...UNGATED, max_rounds: 4, slots: 6, stronger_model: 'strong' },
    roles: {
      'design-reviewer': async ({ id, honest }) => {
        if (id === 'WAITS') await locked;
        return honest();
      },
      coder: (call) => coders[call.id](call),
      validator: ({ id, honest }) =>
        id === 'STALLS'
          ? { ...honest(), criteria: [{ index: 1, met: false, evidence: 'It gives nothing.' }] }
          : honest(),
    },
  });
  const { api, startRun, untilRun } = await world.serve();
  const { runId } = await startRun();
  const run = await untilRun(runId, ({ status }) => status !== 'running');

  expect(
    Object.fromEntries(
      run.stories.map(({ id, status, rounds, reason }) => [id, [status, rounds, reason?.en]]),
    ),
  ).toEqual({
    CRASHES: ['blocked', 1, expect.stringMatching(/crashed: 429 ratelimit/)],
    IDLE: ['blocked', 4, expect.stringContaining('audit')],
    MUTE: ['blocked', 1, expect.stringContaining('without giving a result')],
    ASKS: ['question', 1, expect.stringContaining('Which database?')],
    STALLS: ['blocked', 4, expect.stringContaining('criteria are not met: 1')],
    WAITS: ['done', 1, undefined],
  });
  expect(world.calls({ skill: 'coder', id: 'STALLS' }).map(({ env }) => env.HARNESS_MODEL)).toEqual(
    [undefined, undefined, undefined, 'strong'],
  );
  const { attempts } = await api.runs.step.query({ runId, path: 'stories' });
  const of = (step) => attempts.filter((attempt) => attempt.path === `stories/${step}`);
  expect(of('CRASHES/code').map(({ outcome }) => outcome.error)).toEqual([
    'crash',
    'crash',
    'crash',
  ]);
  // Rework voids what was checked before it.
  expect(of('STALLS/check').map(({ outcome }) => outcome.code.head)).toEqual(
    of('STALLS/code').map(({ outcome }) => outcome.code.head),
  );
  expect([run.usage.costUsd, (await api.steering.budget.query({ runId })).spent]).toEqual([
    null,
    { usd: null, tokens: null },
  ]);
});

test('no work is lost to a failed merge, a cancellation or clean-up; unsaved files survive delivery; an ended run starts nothing', async () => {
  const bothCoded = latch();
  const repairing = latch();
  const coded = new Set();
  const world = await scenario({
    stories: ['A', 'B'].map((id) => story(id, [], { files: ['README.md'] })),
    config: UNGATED,
    roles: {
      async coder({ id, round, write, honest, gone, ownFiles }) {
        if (round > 1) {
          repairing.open(id);
          return gone.then(() => undefined);
        }
        write('README.md', `# By ${id}\n`);
        if (coded.add(id).size === 2) bothCoded.open();
        await bothCoded;
        return { ...honest(), files_touched: [...ownFiles, 'README.md'] };
      },
    },
  });
  const { api, startRun, untilRun } = await world.serve();
  const { runId, projectId } = await startRun();
  const loser = await repairing;
  await untilRun(runId, ({ stories }) => stories.some(({ status }) => status === 'done'));
  expect(await world.harness('cancel', runId)).toMatchObject({ code: 0, status: 'cancelled' });
  await world.calls({ skill: 'coder', round: 2 })[0].gone;
  const detail = () => api.runs.step.query({ runId, path: `stories/${loser}` });
  await until(async () => (await detail()).attempts.every(({ status }) => status === 'ended'));

  const inServer = (...args) =>
    execFileSync(
      'git',
      ['--git-dir', path.join(world.env.HARNESS_HOME, 'repositories', `${projectId}.git`), ...args],
      { encoding: 'utf8' },
    );
  for (const workspace of workspacesOf(world)) fs.rmSync(workspace, { recursive: true });
  inServer('gc', '--quiet', '--prune=now');
  expect(inServer('show', `${(await detail()).code.head}:README.md`)).toBe(`# By ${loser}\n`);

  const calls = world.calls().length;
  expect(await world.harness('resume', runId)).toMatchObject({ code: 1, status: 'cancelled' });
  const unsaved = world.write('README.md', '# Mine\n');
  expect(await world.harness('deliver', runId)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Git refused to move main'),
  });
  expect(fs.readFileSync(unsaved, 'utf8')).toBe('# Mine\n');
  world.git('checkout', 'README.md');
  expect(await world.harness('deliver', runId)).toMatchObject({ code: 0, status: 'cancelled' });
  expect(fs.readFileSync(unsaved, 'utf8')).toBe(`# By ${loser === 'A' ? 'B' : 'A'}\n`);
  expect(world.calls().length).toBe(calls);
});

test('many agents at once: no locked database, a port each, pooled workspaces whose size is shown, and large or binary output intact', async () => {
  const full = latch();
  const ports = [];
  const world = await scenario({
    config: { slots: 4 },
    files: {
      '.harness/skills/say/skill.yaml': 'name: say\noutputs: [{ name: text }]\n',
      '.harness/skills/say/prompt.md': 'Say it.\n',
      'flow.yaml': JSON.stringify({
        name: 'flow',
        steps: [
          { id: 'many', skill: 'say', for_each: [1, 2, 3, 4, 5, 6, 7, 8] },
          { id: 'long', skill: 'say', depends_on: ['many'] },
          {
            id: 'copy',
            skill: 'shell',
            depends_on: ['long'],
            params: { command: 'printf %s "${long.text}"' },
          },
          {
            id: 'binary',
            skill: 'shell',
            depends_on: ['long'],
            params: { command: String.raw`printf 'a\000b\377c'` },
          },
        ],
      }),
    },
    roles: {
      async say({ id, env }) {
        if (ports.push(env.PORT) === 4) full.open();
        await full;
        return { status: 'PASS', text: id ? id : `"$(touch x)" 中文 \\ '`.repeat(4000) };
      },
    },
  });
  const { api } = await world.serve();
  const { code, run: runId, outputs } = await world.harness('run', 'flow.yaml');

  expect(code).toBe(0);
  expect(new Set(ports.slice(0, 4)).size).toBe(4);
  expect(outputs.copy.stdout).toBe(outputs.long.text);
  const [binary] = (await api.runs.step.query({ runId, path: 'binary' })).attempts;
  expect((await readLog(api, runId, binary.id)).map(({ text }) => text).join('')).toContain(
    'a\0b\uFFFDc',
  );
  expect(
    (await api.runs.step.query({ runId, path: 'many' })).attempts.map(
      ({ outcome }) => outcome.kind,
    ),
  ).toEqual(Array(8).fill('passed'));
  expect(workspacesOf(world).length).toBeLessThanOrEqual(6);
  expect(
    (await world.harness('disk')).parts.find(({ name }) => name === 'workspaces').bytes,
  ).toBeGreaterThan(0);
});

test('workspaces and caches are kept from run to run, and go after two weeks without use', async () => {
  const command = 'cat installed "$npm_config_cache/downloaded"';
  const world = await scenario({
    config: {
      setup:
        'mkdir -p "$npm_config_cache" && printf c >> "$npm_config_cache/downloaded" && printf "$$-$(date +%s%N) " > installed',
    },
    files: {
      '.harness/tasks/look.yaml': JSON.stringify({
        name: 'look',
        steps: [{ id: 'look', skill: 'shell', params: { command } }],
      }),
    },
  });
  async function seenAfter(days) {
    const then = new Date(Date.now() - days * 86_400_000);
    for (const workspace of days ? workspacesOf(world) : []) {
      fs.utimesSync(path.join(workspace, 'in'), then, then);
    }
    const { code, stderr, outputs } = await world.harness('start', 'look');
    expect(code, stderr).toBe(0);
    return outputs.look.stdout;
  }
  const first = await seenAfter(0);
  expect(first).toMatch(/ c$/);
  expect(await seenAfter(13)).toBe(first);
  const afresh = await seenAfter(15);
  expect(afresh).toMatch(/ c$/);
  expect(afresh).not.toBe(first);
});
