import { expect, test } from 'vitest';
import { Simulation, defineRun, failed } from '../../../e2e/support/simulation';
import { story } from '../../../e2e/support/scripted-agent';

const IDS = [...'ABCDEFGH'];

/** Eight stories, all of them waiting to land. */
async function fullQueue() {
  const config = { slots: 8, gates: { plan: false, delivery: false } };
  const run = new Simulation(await defineRun('prd', { config }), {
    stories: IDS.map((id) => story(id)),
  });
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
