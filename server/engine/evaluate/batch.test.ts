import { expect, test } from 'vitest';
import { Simulation, defineRun, failed } from '../../../e2e/support/simulation';
import { story } from '../../../e2e/support/scripted-agent';
import { stop } from '../commands/steering';

const IDS = [...'ABCDEFGH'];

const CHAIN = [story('A'), story('B', ['A']), story('C', ['B'])];

/** The stories, all of them waiting to land. */
async function fullQueue(stories = IDS.map((id) => story(id))) {
  const config = { slots: 8, gates: { plan: false, delivery: false } };
  const run = new Simulation(await defineRun('prd', { config }), { stories });
  for (let path; (path = run.ready().find((each) => !each.endsWith('/land'))); run.now++) {
    run.end(path);
  }
  return run;
}

const landed = (run) =>
  run.events.filter(({ type }) => type === 'landed').map(({ path }) => path.at(-1));
const landings = (run) => run.attempts.filter(({ skill }) => skill === 'land');

test('stories that wait together land on one run of the checks', async () => {
  const run = await fullQueue();

  run.drain();

  expect([landed(run), landings(run).length]).toEqual([IDS, 1]);
});

test('a batch that fails is split, and only its culprit loses a round', async () => {
  const run = await fullQueue();
  const culprit = run.state.nodes.get('stories/F').code.head;

  run.drain(({ source }) =>
    source.queue.some(({ head }) => head === culprit) ? failed() : undefined,
  );

  expect(landed(run).toSorted()).toEqual(IDS);
  expect(run.events.filter(({ type }) => type === 'sentBack')).toMatchObject([
    { path: 'stories/F/land' },
  ]);
  expect(landings(run).length).toBeLessThan(IDS.length);
});

test('a chain lands as one batch, in its order', async () => {
  const run = await fullQueue(CHAIN);

  run.drain();

  expect([landed(run), landings(run).length]).toEqual([['A', 'B', 'C'], 1]);
});

test('stories wait for the repair of one that they need, and then queue behind it', async () => {
  const run = await fullQueue(CHAIN);
  const culprit = run.state.nodes.get('stories/A').code.head;

  run.drain(({ source }) => (source.queue[0]?.head === culprit ? failed() : undefined));

  expect(landed(run)).toEqual(['A', 'B', 'C']);
  expect(run.events.filter(({ type }) => type === 'sentBack')).toMatchObject([
    { path: 'stories/A/land' },
  ]);
});

test('a landing that is being checked leaves the queue with the one that it needs', async () => {
  const run = await fullQueue([story('A'), story('B', ['A'])]);
  run.start('stories/B/land');

  run.apply(stop(run.state, run.at('stories/A'), { by: 'test' }));

  expect([run.active.size, run.at('stories/B/land').status]).toEqual([0, 'waiting']);
});
