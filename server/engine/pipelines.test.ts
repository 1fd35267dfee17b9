import { expect, test } from 'vitest';
import { story } from '../../e2e/support/scripted-agent';
import { Simulation, defineRun, failed, passed } from '../../e2e/support/simulation';
import { forkState, stepsBefore } from './commands/fork';
import { halt, resume } from './commands/steering';

const TASKS = [story('T1', [], { files: ['a'] }), story('T2', ['T1'], { files: ['b'] })];
const refactorRoles =
  (more = {}) =>
  ({ path }) =>
    more[path] ?? (path === 'plan' ? passed({ tasks: TASKS }) : undefined);

async function pastDesign(roles) {
  const run = new Simulation(await defineRun('refactor'), { module: 'm' });
  run.drain(roles);
  expect(run.ran('plan')).toEqual([]);
  run.approve('pick');
  run.drain(roles);
  return run;
}

test('findings that outlast three fixes wait for a person, who grants more rounds or overrules them', async () => {
  const roles = refactorRoles({ findings: failed('A finding') });
  const run = await pastDesign(roles);
  expect([run.at('findings').status, run.ran('fix').length, run.ran('verify').length]).toEqual([
    'gate',
    3,
    0,
  ]);
  run.reject('findings', 'Try again');
  run.drain(roles);
  expect(run.ran('fix')).toHaveLength(7);
  run.approve('findings');
  run.drain(roles);
  expect([run.at('security').status, run.at('accept').status]).toEqual(['skipped', 'gate']);
});

test('a fork at G4 starts from the head that G1 left, and redoes nothing before', async () => {
  const run = await pastDesign(refactorRoles());
  const { definitions, settings } = run.snapshot;
  const { steps } = definitions.workflow;
  const fork = new Simulation({ definitions, settings }, { module: 'm' });
  const state = forkState(
    definitions,
    run.state,
    stepsBefore(
      steps,
      steps.find(({ id }) => id === 'implement'),
    ),
    fork.state.head,
  );
  fork.snapshot = { ...fork.snapshot, state };
  fork.apply();
  expect(state.head).toBe(run.events.find(({ type }) => type === 'landed').commit);
  expect(fork.ready()).toEqual(['implement/T1/code']);
});

test('of many features only as many as there are slots are under way, and a blocked one makes room', async () => {
  const features = Array.from({ length: 24 }, (_, index) => story(`F${index}`, [], { index }));
  const run = new Simulation(
    await defineRun('features', { config: { gates: { plan: false }, slots: 4, max_rounds: 1 } }),
  );
  const status = run.drain(({ path }) => {
    const landed = run.events.filter(({ type, path }) => type === 'landed' && path).length;
    const begun = run.attempts.filter(({ skill }) => skill === 'feature-builder').length;
    // One more is blocked, and a few may have been checked and wait in the merge queue.
    expect(begun - landed).toBeLessThanOrEqual(4 + 1 + 3);
    return { list: passed({ features }), 'features/F1/verify': failed() }[path];
  });
  expect(status).toBe('blocked');
  expect(run.at('features').children.filter((feature) => feature.status === 'passed')).toHaveLength(
    23,
  );
});

test('subtasks whose files overlap take turns, and an interruption ends what is under way until a resume', async () => {
  const files = { T1: ['./src/a.js'], T2: ['src'], T3: ['**/a.js'], T4: ['lib/b.js'] };
  const run = new Simulation(await defineRun('task'), { request: 'Do it.' });
  run.end('conduct', passed({ subtasks: Object.keys(files).map((id) => story(id)) }));
  for (const id of Object.keys(files)) {
    for (const step of ['search', 'read', 'plan']) {
      run.end(`subtasks/${id}/${step}`, passed(step === 'plan' ? { files: files[id] } : {}));
    }
  }
  const editors = ['subtasks/T1/edit', 'subtasks/T4/edit'];
  expect(run.ready()).toEqual(editors);

  run.start(...editors);
  expect(run.at('subtasks/T2').wait).toMatchObject({ kind: 'exclusive', item: 'T1' });
  run.apply(halt(run.state, { kind: 'paused', by: 'test', now: true }));
  expect([run.decision.status, run.active.size]).toEqual(['paused', 0]);
  run.apply(resume(run.state, run.decision.steps, { by: 'test' }));
  expect(
    run.decision.ready
      .map(run.decision.taskOf)
      .map((task) => [task.path, task.source.interrupted.length]),
  ).toEqual(editors.map((path) => [path, 1]));
});
