import { expect, test } from 'vitest';
import { story } from '../../e2e/support/scripted-agent';
import { Simulation, defineRun, failed, passed } from '../../e2e/support/simulation';

const outputs = ['tasks', 'findings', 'sensitive', 'subtasks', 'files'].map((name) => ({
  name,
  required: false,
}));

// Pipelines of other shapes than `prd`, made only of the engine's primitives and two nameless
// skills.
const simulate = async (yaml, input) =>
  new Simulation(
    await defineRun(yaml, { skills: { read: { outputs }, write: { effect: 'write' } } }),
    input,
  );

const REFACTOR = `
name: refactor
steps:
  - { id: discover, skill: read }
  - { id: propose, skill: read, depends_on: [discover], for_each: [layers, contract, schema], params: { focus: "\${item}" } }
  - { id: pick, skill: read, depends_on: [propose], params: { ideas: "\${propose.idea}" }, human_review: true, on_fail: propose }
  - { id: plan, skill: read, depends_on: [pick] }
  - id: implement
    depends_on: [plan]
    for_each: \${plan.tasks}
    steps:
      - { id: code, skill: write, upstream: check }
      - { id: check, skill: checks, depends_on: [code], upstream: check, on_fail: code }
      - { id: land, skill: land, depends_on: [check], on_fail: code }
  - id: review
    depends_on: [implement]
    steps:
      - { id: fix, skill: write, when: "\${merge.findings}" }
      - { id: check, skill: checks, depends_on: [fix], on_fail: fix }
      - { id: reviewers, skill: read, depends_on: [check], for_each: [a, b] }
      - { id: merge, skill: read, depends_on: [reviewers], on_fail: { to: fix, max: 3 } }
      - { id: land, skill: land, depends_on: [merge] }
  - { id: security, skill: read, depends_on: [review], when: "\${plan.sensitive}" }
  - { id: verify, skill: read, depends_on: [security] }
`;

const refactorRoles =
  (cleanFromRound) =>
  ({ path, round, item }) => {
    if (path.startsWith('propose/')) return passed({ idea: item.value });
    if (path === 'plan') {
      return passed({ tasks: [story('T1'), story('T2', ['T1'])], sensitive: false });
    }
    if (path === 'review/merge') {
      return round < cleanFromRound
        ? failed('A finding', { findings: [round] })
        : passed({ findings: [] });
    }
    return undefined;
  };

test('refactor: proposals side by side, a gate, tasks, a review loop and a skipped step', async () => {
  const run = await simulate(REFACTOR);
  run.end('discover');
  expect(run.ready()).toEqual(['propose/1', 'propose/2', 'propose/3']);
  expect(run.drain(refactorRoles(2))).toBe('waiting');
  expect(run.ran('pick')[0].values).toEqual({ 'propose.idea': ['layers', 'contract', 'schema'] });
  run.reject('pick', 'Think again');
  run.drain(refactorRoles(2));
  expect(run.ran('propose/2')[1].notes[0].text).toBe('Think again');
  run.approve('pick');

  expect(run.drain(refactorRoles(2))).toBe('done');
  const counts = [
    'discover',
    'review/fix',
    'review/reviewers/1',
    'review/land',
    'security',
    'verify',
  ].map((path) => run.ran(path).length);
  expect(counts).toEqual([1, 1, 2, 1, 0, 1]);
  expect(run.ran('verify')[0].source.runHead).toBe(
    run.events.findLast(({ type }) => type === 'landed').commit,
  );
});

test('refactor: findings that outlast three fixes go to a person', async () => {
  const run = await simulate(REFACTOR);
  run.drain(refactorRoles(Infinity));
  run.approve('pick');
  expect(run.drain(refactorRoles(Infinity))).toBe('blocked');
  expect([run.ran('review/fix').length, run.ran('verify').length]).toEqual([3, 0]);
});

test('features: an existing list is taken as it is, and the run is not done while one fails', async () => {
  const yaml = `
name: features
steps:
  - { id: list, skill: read, given: { features: "\${input.features}" } }
  - id: features
    depends_on: [list]
    for_each: \${list.features}
    steps:
      - { id: build, skill: write }
      - { id: verify, skill: read, depends_on: [build], on_fail: { to: build, max: 1 } }
      - { id: land, skill: land, depends_on: [verify], on_fail: build }
`;
  const run = await simulate(yaml, {
    features: Array.from({ length: 40 }, (_, index) => ({
      description: `Feature ${index}`,
      done: index === 0,
    })),
  });
  expect(run.ready()).toHaveLength(39);
  expect(run.drain(({ path }) => (path === 'features/7/verify' ? failed() : undefined))).toBe(
    'blocked',
  );
  expect(run.ran('list')).toEqual([]);
  expect(run.events.filter(({ type }) => type === 'landed')).toHaveLength(38);
});

test('task: subtasks that would write the same file take turns, each on top of the last', async () => {
  const run = await simulate(`
name: task
steps:
  - { id: conduct, skill: read }
  - id: subtasks
    depends_on: [conduct]
    for_each: \${conduct.subtasks}
    exclusive: true
    steps:
      - { id: plan, skill: read }
      - { id: edit, skill: write, depends_on: [plan], when: "not \${item.question}" }
      - { id: land, skill: land, depends_on: [edit] }
`);
  run.end(
    'conduct',
    passed({ subtasks: [{ id: 'a' }, { id: 'b' }, { id: 'c' }, { id: 'why', question: true }] }),
  );
  for (const [id, file] of [
    ['a', 'x.js'],
    ['b', 'x.js'],
    ['c', 'y.js'],
    ['why', 'x.js'],
  ]) {
    run.end(`subtasks/${id}/plan`, passed({ files: [file] }));
  }
  expect(run.ready()).toEqual(['subtasks/a/edit', 'subtasks/c/edit']);
  expect(run.at('subtasks/b').wait).toEqual({ kind: 'exclusive', item: 'a', path: 'x.js' });
  expect(run.at('subtasks/why').status).toBe('passed');

  run.end('subtasks/a/edit');
  run.end('subtasks/a/land');
  const { head } = run.state;
  expect(run.drain()).toBe('done');
  expect(run.ran('subtasks/b/edit')[0].source.runHead).toBe(head);
});
