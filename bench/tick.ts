import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Simulation, commitsOf, defineRun, passed } from '../e2e/support/simulation';
import { Control } from '../server/control/core/control';
import { RUN_FORMAT } from '../server/control/core/stored-run';
import { changeRun } from '../server/control/runs/change-run';
import { recordAttemptEnd, recordOutcome, recordStarts } from '../server/engine/commands/attempts';
import { halt, resume } from '../server/engine/commands/steering';
import { applyChange } from '../server/engine/state';
import { openDatabase } from '../server/store/database';
import { homeAt } from '../server/system/home';
import { newId } from '../server/system/tokens';
import { median, quantile, report, timesOf } from './figures';
import { generated, independent } from './graphs';
import { UNGATED } from './simulated';

/**
 * Designs run far ahead of the code, so most stories of a large run stand here: reviewed, and not
 * landed.
 */
async function designedRun(stories) {
  const run = new Simulation(await defineRun('prd', { config: UNGATED }), { stories });
  for (
    let ready;
    (ready = run.decision.ready.filter(({ step }) => step.skill !== 'coder')).length > 0;
    run.apply()
  ) {
    const starts = ready.map((each) => ({ ready: each, attemptId: each.path }));
    const begun = applyChange(run.state, recordStarts(run.state, starts));
    const nodes = new Map(
      starts.flatMap(({ attemptId }) => [
        ...recordOutcome(
          begun,
          { path: attemptId, attemptId, outcome: passed({ files: ['src/a.js', 'test/a.js'] }) },
          0,
          0,
        ).nodes,
      ]),
    );
    run.snapshot = { ...run.snapshot, state: applyChange(begun, { head: begun.head, nodes }) };
  }
  return run.snapshot;
}

const TICKS = 400;
const USAGE = { inputTokens: 10, outputTokens: 10, cachedTokens: 0, costUsd: 0.001 };

/**
 * Starts the step that is nearest to landing while a slot is free, and else passes the oldest
 * attempt.
 */
function stepper() {
  const active = [];
  return ({ snapshot, decision: { ready, taskOf } }) => {
    if (ready.length === 0 || active.length === snapshot.settings.slots) {
      const attempt = active.shift();
      const outcome = { ...commitsOf(snapshot.definitions, attempt), ...passed() };
      return {
        change: recordAttemptEnd(
          snapshot,
          { ...attempt, attemptId: attempt.id, outcome, usage: USAGE },
          Date.now(),
          0,
        ),
      };
    }
    const next = ready.find(({ step }) => step.skill !== 'coder') ?? ready[0];
    active.push({ ...taskOf(next), id: newId() });
    return { change: recordStarts(snapshot.state, [{ ready: next, attemptId: active.at(-1).id }]) };
  };
}

function pauseOrResume({ snapshot: { state }, decision }) {
  return {
    change: state.nodes.get('')?.halt
      ? resume(state, decision.steps, { by: 'bench' })
      : halt(state, { kind: 'paused', by: 'bench' }),
  };
}

/**
 * Whole ticks on the embedded database: read the run, start or end a step, decide, write, and sync
 * to disk.
 */
async function tickTime(stories) {
  const { definitions, settings, context, state } = await designedRun(stories);
  const home = homeAt(fs.mkdtempSync(path.join(os.tmpdir(), 'harness-bench-')));
  const control = new Control(openDatabase(home.database), home, 'http://127.0.0.1');
  try {
    const project = {
      create: {
        id: 'project',
        name: 'Bench',
        kind: 'local',
        location: home.root,
        baseBranch: 'main',
        config: {},
      },
    };
    const nodes = {
      createMany: { data: [...state.nodes].map(([at, node]) => ({ path: at, state: node })) },
    };
    await control.db.run.create({
      data: {
        id: 'run',
        title: 'Bench',
        workflow: 'prd',
        format: RUN_FORMAT,
        branch: 'run',
        head: state.head,
        createdBy: 'bench',
        origin: {},
        documents: [],
        input: context.input,
        definitions,
        settings,
        project,
        nodes,
      },
    });
    // Its commits are made up, so its pushes wait behind one that never ends.
    control.pushes.set('run', new Promise(() => {}));
    await changeRun(control, 'run');
    const nextStep = stepper();
    const steps = await timesOf(TICKS, () => changeRun(control, 'run', nextStep));
    const { decision, snapshot } = control.liveRuns.get('run');
    const landed = decision.steps
      .find(({ step }) => step.for_each)
      .children.filter(({ path: at }) => snapshot.state.nodes.get(at)?.landed).length;
    const pauses = await timesOf(10, () => changeRun(control, 'run', pauseOrResume));
    return { steps, pauses, landed };
  } finally {
    await control.db.$disconnect();
    fs.rmSync(home.root, { recursive: true });
  }
}

export async function tick() {
  console.log('\nA tick, from where every story is designed and none has landed');
  for (const [shape, storiesOf] of [
    ['dependent', (count) => generated(count, 'tick', 40)],
    ['independent', independent],
  ]) {
    const small = await tickTime(storiesOf(200));
    const large = await tickTime(storiesOf(2000));
    report(`2,000 ${shape} stories, median`, median(large.steps), {
      unit: ' ms',
      atMost: 100,
      baseline: `${large.landed} land in ${TICKS} ticks`,
    });
    report('The same, 95th percentile', quantile(large.steps, 0.95), { unit: ' ms', atMost: 100 });
    report(`200 ${shape} stories, median`, median(small.steps), { unit: ' ms', atMost: 10 });
    report('Pausing or resuming, which changes every story', median(large.pauses), { unit: ' ms' });
  }
}
