import { expect, test } from 'vitest';
import { Simulation, defineRun, passed } from '../../../e2e/support/simulation';

const skills = { work: { effect: 'write' }, look: {} };
const item = (id, dependsOn = []) => ({ id, dependsOn });

async function simulate(list) {
  const workflow = JSON.stringify({ name: 'flow', steps: [{ id: 'items', ...list }] }, null, 1);
  return new Simulation(await defineRun(workflow, { skills }));
}

test('at_once counts an item that is under way, although it comes later in the list', async () => {
  const run = await simulate({
    skill: 'look',
    at_once: 2,
    for_each: [item('A'), item('B', ['A']), item('C', ['A']), item('D')],
  });
  run.start(...run.ready());
  expect([...run.active.keys()]).toEqual(['items/A', 'items/D']);
  run.end('items/A');
  expect(run.ready()).toEqual(['items/B']);
  expect(run.at('items/C').wait).toEqual({ kind: 'atOnce', limit: 2, items: ['D', 'B'] });
});

test('at_once also holds items that could begin on unlanded work', async () => {
  const steps = [
    { id: 'design', skill: 'look', upstream: 'design' },
    { id: 'code', skill: 'work', depends_on: ['design'] },
  ];
  const run = await simulate({ steps, at_once: 1, for_each: [item('A'), item('B', ['A'])] });
  run.end('items/A/design');
  expect(run.ready()).toEqual(['items/A/code']);
});

test.each([
  ['is skipped', { skill: 'checks', when: false }],
  ['is a group', { steps: [{ id: 'inner', skill: 'checks' }] }],
])("a dependant gets its dependency's code when the upstream step %s", async (_, check) => {
  const steps = [
    { id: 'code', skill: 'work', upstream: 'check' },
    { id: 'check', depends_on: ['code'], ...check },
    { id: 'judge', skill: 'look', depends_on: ['check'] },
    { id: 'land', skill: 'land', depends_on: ['judge'] },
  ];
  const run = await simulate({ steps, for_each: [item('A'), item('B', ['A'])] });
  run.end('items/A/code', passed());
  if (check.steps) run.end('items/A/check/inner');
  run.start('items/B/code');
  expect(run.active.get('items/B/code').source.dependencies).toEqual([
    run.state.nodes.get('items/A').code.head,
  ]);
});
