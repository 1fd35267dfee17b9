import { describe, expect, test } from 'vitest';
import { story } from '../../e2e/support/scripted-agent';
import { Simulation, defineRun, failed, passed } from '../../e2e/support/simulation';

const UNGATED = { gates: { plan: false, delivery: false } };

async function prd(stories, config = UNGATED) {
  const run = new Simulation(await defineRun('prd', { config }), { stories });
  run.end('prepare');
  return run;
}

/** Passes a story's steps, up to and including `last`. */
function passThrough(run, id, last) {
  for (const { path, step } of run.at(`stories/${id}`).children) {
    if (run.at(path)?.status !== 'passed') run.end(path);
    if (step.id === last) return;
  }
}

describe('gates', () => {
  test('wait, rerun only their step on a rejection, and nothing on approval', async () => {
    const run = await prd(undefined, {});
    const split = () => passed({ stories: [story('A')] });
    expect(run.drain(split)).toBe('waiting');
    run.reject('plan', 'Split it in two');
    expect(run.drain(split)).toBe('waiting');
    expect(run.ran('plan')[1].notes).toMatchObject([
      { kind: 'rejection', text: 'Split it in two' },
    ]);

    run.approve('plan');
    expect(run.drain()).toBe('waiting');
    expect(run.decision.asks.map(({ path }) => path)).toEqual(['accept']);
    expect([run.ran('prepare').length, run.ran('plan').length]).toEqual([1, 2]);
  });

  test('a rejected delivery adds stories and leaves the landed ones alone', async () => {
    const run = await prd([story('A')], { gates: { plan: false } });
    run.drain();
    run.reject('accept', 'Add export');
    expect(run.at('stories').children[0].status).toBe('passed');
    run.drain(({ path }) =>
      path === 'plan' ? passed({ stories: [story('A'), story('B', ['A'])] }) : undefined,
    );
    run.approve('accept');
    expect(run.drain()).toBe('done');
    expect([
      run.ran('stories/A/code').length,
      run.ran('stories/B/code').length,
      run.ran('accept').length,
    ]).toEqual([1, 1, 2]);
  });
});

describe('overlap', () => {
  test("code needs its dependency's checked code, and validation needs it landed", async () => {
    const run = await prd([story('A'), story('B', ['A'])]);
    expect(run.ready()).toEqual(['stories/A/design']);
    passThrough(run, 'A', 'code');
    passThrough(run, 'B', 'review');
    expect(run.at('stories/B').wait).toMatchObject({ kind: 'upstream', item: 'A', step: 'check' });
    run.end('stories/A/check');
    passThrough(run, 'B', 'check');
    expect(run.ran('stories/B/code')[0].source.dependencies).toEqual([
      run.state.nodes.get('stories/A').code.head,
    ]);
    expect(run.at('stories/B/validate').status).toBe('pending');
  });

  test.each([
    { lookahead: 0, coded: ['A'] },
    { lookahead: 1, coded: ['A', 'B'] },
    { lookahead: 3, coded: ['A', 'B', 'C'] },
  ])(
    'with lookahead $lookahead, $coded are coded before the first lands',
    async ({ lookahead, coded }) => {
      const run = await prd([story('A'), story('B', ['A']), story('C', ['B'])], {
        ...UNGATED,
        lookahead,
      });
      for (let next; (next = run.ready().find((path) => !path.endsWith('/land')));) run.end(next);
      expect(
        run.attempts.filter(({ skill }) => skill === 'coder').map(({ item }) => item.id),
      ).toEqual(coded);
    },
  );

  test('work that has not begun waits for a repair', async () => {
    const run = await prd([story('A'), story('B', ['A'])]);
    passThrough(run, 'A', 'sync');
    run.end('stories/A/validate', failed());
    expect(run.at('stories/B').wait).toEqual({ kind: 'repair', item: 'A' });
    passThrough(run, 'A', 'check');
    expect(run.ready()).toContain('stories/B/design');
  });

  test('a story out of rounds blocks only those that need it', async () => {
    const run = await prd([story('A'), story('B', ['A']), story('C')], {
      ...UNGATED,
      max_rounds: 2,
    });
    expect(
      run.drain(({ path, round }) =>
        path === 'stories/A/check' ? failed(`Red in round ${round}`) : undefined,
      ),
    ).toBe('blocked');
    expect(run.at('stories').children.map(({ status }) => status)).toEqual([
      'blocked',
      'waiting',
      'passed',
    ]);
    expect(run.at('stories/B').wait).toEqual({ kind: 'blockedDependency', item: 'A' });
    expect(
      run.ran('stories/A/code').map(({ round, notes }) => [round, notes.at(-1)?.text]),
    ).toEqual([
      [1, undefined],
      [2, 'Red in round 1'],
    ]);
  });
});

describe('the merge queue', () => {
  async function queued() {
    const run = await prd([story('A'), story('B'), story('C')]);
    for (const id of ['A', 'B', 'C']) {
      passThrough(run, id, 'validate');
      run.start(`stories/${id}/land`);
    }
    return run;
  }
  const landings = (run) =>
    run.events.filter(({ type }) => type === 'landed').map(({ path }) => path);

  test('lands those ahead of a merge that has passed, in order, and stops their own checks', async () => {
    const run = await queued();
    run.end('stories/B/land');
    expect(landings(run)).toEqual(['stories/A', 'stories/B']);
    expect([...run.active.keys()]).toEqual(['stories/C/land']);
  });

  test('does not blame a story for a failure on top of one that never landed', async () => {
    const run = await queued();
    run.end('stories/B/land', failed());
    run.end('stories/A/land', failed());
    expect(run.drain()).toBe('done');
    expect(landings(run)).toEqual(['stories/B', 'stories/C', 'stories/A']);
    expect(['A', 'B', 'C'].map((id) => run.ran(`stories/${id}/code`).length)).toEqual([2, 1, 1]);
  });
});

test('a design that names a folder around an exclusive path takes its turn at that path', async () => {
  const files = { A: ['db/migrations/001.sql'], B: ['db/**'], C: ['db/'], D: ['src/**'] };
  const config = { gates: { plan: false }, exclusive: ['db/migrations/**'] };
  const run = new Simulation(await defineRun('prd', { config }), {
    stories: Object.keys(files).map((id) => story(id)),
  });
  run.end('prepare');
  for (const id of Object.keys(files)) {
    for (const step of ['design', 'review']) {
      run.end(`stories/${id}/${step}`, passed({ files: files[id] }));
    }
  }
  expect(run.ready()).toEqual(['stories/A/code', 'stories/D/code']);
});

// Runs store these digests. If they changed, every unfinished run would do its steps again after an
// upgrade.
test('the digests of a run are the same in every version', async () => {
  const run = new Simulation(await defineRun('prd', { config: UNGATED }), {
    stories: [story('A'), story('B', ['A'])],
  });
  run.drain();
  const { nodes } = run.state;
  expect([
    nodes.get('stories/B').landed,
    nodes.get('stories/B/validate').result.inputs,
    nodes.get('deliver').result.inputs,
  ]).toMatchInlineSnapshot(`
    [
      {
        "codeGeneration": "61T-IsLR4TPfnIqJV3GaMaN8ghA",
        "commit": "983d9761b8d57ae1508743627ce295b7ae19d768",
        "generation": "-DPke66pBd7V0XQp_Sy0MZQ72EI",
      },
      "1pXx45D05aDLOUe9SMV8pjM8pj4",
      "Yjh0SUVES4KugV20yWWmF-DXBT0",
    ]
  `);
});
