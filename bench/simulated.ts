import { Simulation, defineRun, failed, passed } from '../e2e/support/simulation';
import { admit } from '../server/engine/policy/admission';
import { median, report, sum } from './figures';
import { chance, independent } from './graphs';
import { STAGES, oneAtATime, wholeStoriesInParallel } from './rivals';

export const UNGATED = { gates: { plan: false, delivery: false } };

/**
 * A check is remembered when its tree is one that has been checked: nothing was merged in since.
 */
function checksAgain({ skill, source: { code, runHead, queue } }, landedSince) {
  if (skill === 'checks' || skill === 'audit') return true;
  return (
    (skill === 'sync' && landedSince(code.base)) ||
    (skill === 'land' && (queue.length > 1 || code.base !== runHead))
  );
}

/** The real `decide` and `admit` on a simulated clock, with no overhead. Times are in seconds. */
export async function simulate(
  stories,
  {
    slots,
    checkSlots = slots,
    seconds,
    checkSeconds = 0,
    landingSeconds = checkSeconds,
    rounds = () => 1,
  },
) {
  const run = new Simulation(await defineRun('prd', { config: { ...UNGATED, slots } }), {
    stories,
  });
  const durationOf = (attempt) => {
    if (attempt.pool === 'agent') return seconds(attempt.skill, attempt.item.id);
    if (!attempt.item || !checksAgain(attempt, (base) => base !== attempt.source.runHead)) return 0;
    return attempt.skill === 'land' ? landingSeconds : checkSeconds;
  };
  while (run.decision.status === 'running') {
    const occupants = [...run.active.values()].map(({ path, pool }) => ({
      runId: 'run',
      path,
      pool,
    }));
    const admitted = admit(
      run.decision.ready.map((ready) => ({ runId: 'run', ready })),
      occupants,
      { slots: new Map([['run', slots]]), checks: checkSlots },
    );
    run.start(...admitted.map(({ ready }) => ready.path));
    for (const attempt of run.active.values()) {
      attempt.endsAt ??= run.now + 1000 * (attempt.seconds = durationOf(attempt));
    }
    const next = [...run.active.values()].reduce((a, b) => (b.endsAt < a.endsAt ? b : a));
    run.now = next.endsAt;
    run.end(
      next.path,
      next.skill === 'validator' && next.round < rounds(next.item.id) ? failed() : passed(),
    );
  }
  const agents = run.attempts.filter(({ pool }) => pool === 'agent');
  return {
    wall: run.now / 1000,
    agentSeconds: sum(agents.map((attempt) => attempt.seconds)),
    checkRuns: run.attempts.filter(({ pool, seconds: taken }) => pool === 'check' && taken > 0)
      .length,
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
      checks: ours.checkRuns / stories.length,
    });
  }
  return (field) => results.map((result) => result[field]);
}

export async function simulatedSweep(graphs) {
  console.log(
    `\nWall clock: the real engine on a simulated clock, ${graphs.length} graphs, 8 slots`,
  );
  const equal = await race(graphs, () => equalStages(60));
  report('Equal stages, median, over one story at a time', median(equal('serial')), {
    unit: '×',
    atLeast: 4.5,
  });
  report('Equal stages, median, over whole stories in parallel', median(equal('parallel')), {
    unit: '×',
    atLeast: 2.3,
  });

  const uneven = await race(graphs, (name) => ({
    slots: 8,
    seconds: (skill, id) =>
      30 * [2, 1, 4, 2][STAGES.indexOf(skill)] * 2 ** (2 * chance(name, id) - 1),
  }));
  report(
    'Stages 2:1:4:2, stories from half to twice as long, over one at a time',
    median(uneven('serial')),
    { unit: '×', atLeast: 3 },
  );
  report('The same, over whole stories in parallel', median(uneven('parallel')), {
    unit: '×',
    atLeast: 1.7,
  });

  const roundsIn = (name) => (id) =>
    [1, 2, 3, 4].find((round) => chance(name, id, round) >= 0.2) ?? 5;
  const failing = await race(graphs, (name) => ({ ...equalStages(60), rounds: roundsIn(name) }));
  report(
    'One validation in five fails, median, over whole stories in parallel',
    median(failing('parallel')),
    { unit: '×', atLeast: 1.5 },
  );
  report('The same, agent time discarded, worst graph', Math.max(...failing('discarded')), {
    unit: '%',
    atMost: 5,
  });

  const narrow = await race(graphs, () => ({ ...equalStages(60), slots: 3, checkSeconds: 30 }));
  report(
    'Three slots, checks half as long as coding, worst graph, over whole stories',
    Math.min(...narrow('parallel')),
    { unit: '×', atLeast: 1 },
  );
  report('The same, median', median(narrow('parallel')), { unit: '×' });
  report('The same, check runs for each landed story, median', median(narrow('checks')));

  const wide = { ...equalStages(60), checkSeconds: 60 };
  const rival = wholeStoriesInParallel(independent(40), wide);
  const { wall } = await simulate(independent(40), wide);
  const free = await simulate(independent(40), { ...wide, landingSeconds: 0 });
  report('40 independent stories, checks as long as a stage, over whole stories', rival / wall, {
    unit: '×',
    baseline: `${rival} s, with free merges`,
  });
  report('The same, time that checking the landings adds', wall - free.wall, {
    unit: ' s',
    baseline: `to ${free.wall} s; one after another they take ${40 * wide.checkSeconds} s`,
  });
}
