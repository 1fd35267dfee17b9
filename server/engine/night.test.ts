import { expect, test } from 'vitest';
import { story } from '../../e2e/support/scripted-agent';
import { Simulation, defineRun, failed, passed } from '../../e2e/support/simulation';
import { describeWait } from '../model/run/wait';
import { verbatim } from '../text/message';
import { recordAttemptEnd } from './commands/attempts';
import { redo, resume } from './commands/steering';
import { admit } from './policy/admission';
import { afterError } from './policy/retry';
import { trailTo } from './step-state';

const error = (kind, retryAt) => ({ kind: 'error', error: kind, reason: verbatim(kind), retryAt });
const HOUR = 3_600_000;

async function night(count, config = {}) {
  const stories = Array.from({ length: count }, (_, index) => story(`S${index}`));
  const run = new Simulation(
    await defineRun('prd', {
      config: { slots: 9, gates: { plan: false, delivery: false }, ...config },
    }),
    { stories },
  );
  run.end('prepare');
  /** Starts what admission lets in, and gives how many then run. */
  function fill() {
    const occupants = [...run.active.values()].map(({ path, pool }) => ({
      runId: 'run',
      path,
      pool,
      agent: 'claude',
    }));
    const admitted = admit(
      run.decision.ready.map((ready) => ({ runId: 'run', ready })),
      occupants,
      { slots: new Map([['run', 9]]), checks: 2 },
    );
    run.start(...admitted.map(({ ready }) => ready.path));
    return run.active.size;
  }
  function finish(outcome, usage) {
    const [{ path, id, story }] = run.active.values();
    run.apply(
      recordAttemptEnd(run.snapshot, { path, story, attemptId: id, outcome, usage }, run.now, 0.5),
    );
  }
  const wait = (milliseconds) => {
    run.now += milliseconds;
    return run.apply();
  };
  return { run, stories, fill, finish, wait };
}

test.each([
  ['unusable', 1, 0, 0],
  ['unusable', 3, 0, 'block'],
  ['crash', 1, 0, 500],
  ['crash', 2, 1, 2000],
  ['outage', 5, 0.5, 12_000],
  ['outage', 30, 1, 300_000],
  ['lost', 10, 1, 0],
  ['lost', 12, 1, 2000],
])('%s number %d with jitter %d waits %s', (kind, count, jitter, expected) => {
  const next = afterError({ error: kind, count }, 0, jitter);
  expect(next.at ?? next.kind).toBe(expected);
});

test('five of nine agents get 429: concurrency halves once, and creeps back', async () => {
  const { fill, finish, wait, run } = await night(60);
  expect(fill()).toBe(9);
  for (let index = 0; index < 9; index++) finish(index < 5 ? error('rate_limit') : passed());
  wait(2000);
  const widths = [];
  while (widths.at(-1) !== 9) {
    widths.push(fill());
    while (run.active.size > 0) finish(passed());
  }
  expect(widths).toEqual([4, 5, 6, 7, 8, 9]);
});

test.each([true, false])(
  'a used-up quota pauses the provider, with no tight loop and no round spent (waiting for it: %s)',
  async (wait_for_quota) => {
    const { fill, finish, wait, run } = await night(12, { wait_for_quota });
    fill();
    while (run.active.size > 0) finish(error('quota', 5 * HOUR));
    wait(5 * HOUR - 1);
    expect([fill(), run.decision.status, run.decision.wakeAt]).toEqual(
      wait_for_quota ? [0, 'running', 5 * HOUR] : [0, 'waiting', undefined],
    );
    expect(describeWait(run.at('stories/S11').wait).en).toContain(
      wait_for_quota ? 'until 1970-01-01 05:00 UTC' : 'until you resume',
    );
    wait(1);
    if (!wait_for_quota) run.apply(resume(run.state, run.decision.steps, { by: 'test' }));
    expect(run.drain()).toBe('done');
    expect(new Set(run.attempts.map(({ round }) => round))).toEqual(new Set([1]));
  },
);

test('the breaker ends a retry storm: an outage of eight hours costs few attempts, and the run then finishes', async () => {
  const { fill, finish, wait, run } = await night(20);
  while (run.now < 8 * HOUR) {
    if (fill() > 0) finish(error('outage'));
    else wait(run.decision.wakeAt - run.now);
  }
  expect(run.attempts.length).toBeLessThan(8 * 60 * 6);
  wait(HOUR);
  expect(run.drain()).toBe('done');
});

test.each([
  [{ step_usd: 1 }, 'stories/S0/design'],
  [{ story_tokens: 100 }, 'stories/S0'],
  [{ run_usd: 1 }, ''],
])('the budget %j holds %j and nothing else', async (budget, path) => {
  const { run, finish } = await night(2, { budget });
  run.start('stories/S0/design');
  finish(error('budget'), { inputTokens: 90, outputTokens: 10, cachedTokens: 1e9, costUsd: 1 });
  expect(run.decision.holds).toMatchObject([{ kind: 'budget', path }]);
  expect(run.ready()).toEqual(path ? ['stories/S1/design'] : []);
});

const red = (...tests) =>
  failed(tests.map((name, index) => `not ok ${index + 1} - ${name}`).join('\n'), {
    checks: [{ name: 'test', command: 'npm test', passed: false }],
  });

test.each([
  { name: 'the same test', tests: (round) => [`new ${round}`, 'adds'], rounds: 3 },
  {
    name: 'the same test, with a stronger model',
    tests: () => ['adds'],
    stronger_model: 'big',
    rounds: 5,
  },
  { name: 'another test each round', tests: (round) => [`case ${round}`], rounds: 20 },
  {
    name: 'a test that fails every other round',
    tests: (round) => [round % 2 ? 'odd' : 'even'],
    rounds: 20,
  },
])('$name blocks after $rounds rounds', async ({ tests, stronger_model, rounds }) => {
  const { run } = await night(1, { stronger_model });
  expect(
    run.drain(({ skill, round }) => (skill === 'checks' ? red(...tests(round)) : undefined)),
  ).toBe('blocked');
  expect(run.ran('stories/S0/code').map(({ model }) => model)).toEqual(
    Array.from({ length: rounds }, (_, index) => (index > 2 ? stronger_model : undefined)),
  );
  expect(run.at('stories/S0').wait.reason.en.startsWith('No progress: "not ok - adds"')).toBe(
    rounds < 20,
  );
});

test('an edited story is redone with its new text, its old attempt is dropped, and the others are left alone', async () => {
  const { run, stories } = await night(2);
  for (const { id } of stories) run.end(`stories/${id}/design`);
  run.start('stories/S0/review');
  run.apply(
    redo(run.state, trailTo(run.decision.steps, 'plan'), { by: 'test', text: 'Reword it' }),
  );
  run.end('plan', passed({ stories: [{ ...stories[0], title: 'Reworded' }, stories[1]] }));
  expect([run.active.size, ...run.ready()]).toEqual([0, 'stories/S0/design', 'stories/S1/review']);
  expect(run.decision.taskOf(run.decision.ready[0]).item.value.title).toBe('Reworded');
});
