import { Simulation, defineRun, failed, passed } from '../e2e/support/simulation';
import { admit, hasTimeForSuite } from '../server/engine/policy/admission';
import { median, report, sum } from './figures';
import { chance, independent } from './graphs';
import { STAGES, oneAtATime, wholeStoriesInParallel } from './rivals';

export const UNGATED = { gates: { plan: false, delivery: false } };

/** A story's own tests, as a share of the whole suite. It is an assumption. */
const OWN_TESTS = 0.05;

/**
 * How often a step runs the story's own tests: the audit as they are, emptied and on the old code,
 * and a validator's attempt the same for its acceptance tests.
 */
const OWN_TEST_RUNS = { checks: 1, audit: 3, sync: 1, validator: 3 };

/** The real `decide` and `admit` on a simulated clock, with no overhead. Times are in seconds. */
export async function simulate(
  stories,
  { slots, checkSlots = slots, seconds, checkSeconds = 0, rounds = () => 1, breaksInterface },
) {
  const run = new Simulation(await defineRun('prd', { config: { ...UNGATED, slots } }), {
    stories,
  });
  const durationOf = ({ pool, skill, item, runsSuite }) => {
    if (runsSuite) return checkSeconds;
    const ownTests = (OWN_TEST_RUNS[skill] ?? 0) * OWN_TESTS * checkSeconds;
    return ownTests + (pool === 'agent' ? seconds(skill, item.id) : 0);
  };

  // Each story's interface has a version, and its code is written against those of its dependencies.
  const versions = new Map();
  const builtOn = new Map();
  const validations = new Map();
  const versionsUnder = ({ value }) => value.dependsOn.map((id) => versions.get(id) ?? 0).join();
  function outcomeOf({ skill, item, round, startedOn }) {
    if (!item) return passed();
    const { id } = item;
    if (skill === 'coder') {
      builtOn.set(id, startedOn);
      if (round > 1 && breaksInterface?.(id, round)) versions.set(id, round);
    }
    if (['sync', 'land'].includes(skill) && builtOn.get(id) !== versionsUnder(item)) {
      return failed();
    }
    if (skill !== 'validator') return passed();
    validations.set(id, (validations.get(id) ?? 0) + 1);
    return validations.get(id) < rounds(id) ? failed() : passed();
  }

  function runsSuite({ skill }) {
    const checks = [...run.active.values()].filter(({ pool }) => pool === 'check');
    const usage = { otherChecks: checks.length - 1, slots };
    const isEarly = skill === 'sync' && hasTimeForSuite(run.decision.ready, usage);
    return isEarly || skill === 'land';
  }

  while (run.decision.status === 'running') {
    const occupants = [...run.active.values()].map(({ path, pool, skill }) => ({
      runId: 'run',
      path,
      pool,
      lands: skill === 'land',
    }));
    const admitted = admit(
      run.decision.ready.map((ready) => ({ runId: 'run', ready })),
      occupants,
      { slots: new Map([['run', slots]]), checks: checkSlots },
    );
    run.start(...admitted.map(({ ready }) => ready.path));
    for (const attempt of run.active.values()) {
      attempt.startedOn ??= attempt.item && versionsUnder(attempt.item);
      attempt.runsSuite ??= runsSuite(attempt);
      attempt.endsAt ??= run.now + 1000 * (attempt.seconds = durationOf(attempt));
    }
    const next = [...run.active.values()].reduce((a, b) => (b.endsAt < a.endsAt ? b : a));
    run.now = next.endsAt;
    run.end(next.path, outcomeOf(next));
  }
  const agents = run.attempts.filter(({ pool }) => pool === 'agent');
  return {
    wall: run.now / 1000,
    agentSeconds: sum(agents.map((attempt) => attempt.seconds)),
    suiteRuns: run.attempts.filter((attempt) => attempt.runsSuite).length,
  };
}

export const equalStages = (seconds) => ({
  slots: 8,
  seconds: (skill) => (STAGES.includes(skill) ? seconds : 0),
});

async function race(graphs, workOf) {
  const results = [];
  for (const { name, stories } of graphs) {
    const work = workOf(name);
    const ours = await simulate(stories, work);
    const serial = oneAtATime(stories, work);
    results.push({
      serial: serial / ours.wall,
      parallel: wholeStoriesInParallel(stories, work) / ours.wall,
      discarded: (100 * (ours.agentSeconds - serial)) / ours.agentSeconds,
      suites: ours.suiteRuns / stories.length,
    });
  }
  return (field) => results.map((result) => result[field]);
}

const DEFAULT_SLOTS = 4;
const MINUTE = 60;

/** Stages of 2:1:6:3 minutes, in stories from half to twice as long. */
const usualWork = (name, suiteMinutes) => ({
  slots: DEFAULT_SLOTS,
  checkSeconds: MINUTE * suiteMinutes,
  seconds: (skill, id) =>
    MINUTE * [2, 1, 6, 3][STAGES.indexOf(skill)] * 2 ** (2 * chance(name, id) - 1),
});

export async function simulatedSweep(graphs) {
  console.log(
    `\nWall clock over whole stories in parallel: the real engine on a simulated clock, ${graphs.length} graphs, ${DEFAULT_SLOTS} slots`,
  );
  for (const minutes of [0.5, 3, 6]) {
    const results = await race(graphs, (name) => usualWork(name, minutes));
    report(`Stages 2:1:6:3, a suite of ${minutes}, median`, median(results('parallel')), {
      unit: '×',
      atLeast: 1.7,
    });
    report('The same, worst graph', Math.min(...results('parallel')), { unit: '×', atLeast: 0.95 });
    report('The same, whole-suite runs for each story, median', median(results('suites')), {
      atMost: 1.3,
    });
  }

  const repaired = await race(graphs, (name) => ({
    ...usualWork(name, 0),
    rounds: (id) => [1, 2, 3, 4].find((round) => chance(name, id, round) >= 0.2) ?? 5,
    breaksInterface: (id, round) => chance(name, id, round, 'interface') < 0.2,
  }));
  report(
    'One validation in five fails, one repair in five breaks dependants, median',
    median(repaired('parallel')),
    { unit: '×' },
  );
  report('The same, agent time discarded, mean', sum(repaired('discarded')) / graphs.length, {
    unit: '%',
    atMost: 10,
  });
  report('The same, worst graph', Math.max(...repaired('discarded')), { unit: '%' });

  const wide = await race([{ name: 'wide', stories: independent(40) }], (name) =>
    usualWork(name, 6),
  );
  report('40 independent stories, a suite of 6', wide('parallel')[0], { unit: '×', atLeast: 0.95 });
}
