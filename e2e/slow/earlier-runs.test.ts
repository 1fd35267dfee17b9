import { expect, test } from 'vitest';
import { inProcess, story } from '../support/in-process';
import { also } from '../support/repositories';
import { designText } from '../support/scripted-agent';

const NOTES = {
  A: ['The export has no pagination.', 'Rename `tmp` in src/sum.js.'],
  B: ['export has no pagination', 'Rename `tmp` in src/other.js.'],
};
const coder = ({ id, honest }) => ({ ...honest(), followup: NOTES[id] });

/** A project whose first run has delivered `first`. A later plan is `second`. */
async function afterFirstRun(first, second = [story('C')], roles = {}) {
  const world = await inProcess({
    stories: first,
    roles: { coder, 'story-splitter': () => ({ status: 'PASS', stories: second }), ...roles },
  });
  const { projectId, runId } = await world.startRun();
  await world.finish(runId);
  const backlog = () => world.api.backlog.list.query({ projectId });
  return { world, projectId, runId, backlog };
}

async function untilDesigned(world, runId, id) {
  await world.untilRun(runId, ({ status }) => status === 'waiting');
  const [{ id: requestId }] = (await world.api.runs.get.query({ runId })).requests;
  await world.api.runs.decide.mutate({ runId, requestId, decision: { kind: 'approved' } });
  await world.untilRun(runId, () => world.calls({ skill: 'designer', id }).length > 0);
  return world.calls({ skill: 'designer', id })[0].prompt;
}

test('follow-ups become a backlog without duplicates, each with its sources', async () => {
  const { backlog, runId } = await afterFirstRun([story('A'), story('B')]);

  const entries = (await backlog()).toReversed();
  expect(entries.map(({ text, sources }) => [text, sources.map((each) => each.story.id)])).toEqual([
    ['The export has no pagination.', ['A', 'B']],
    ['Rename `tmp` in src/sum.js.', ['A']],
    ['Rename `tmp` in src/other.js.', ['B']],
  ]);
  expect(entries[0].sources[0].runId).toBe(runId);
});

test('an entry starts one run at a time, whose designer gets the design that it came from', async () => {
  const { world, projectId, backlog } = await afterFirstRun([story('A')]);
  const { id } = (await backlog()).at(-1);
  const start = () => world.api.backlog.start.mutate({ projectId, ids: [id] });

  const [first, second] = await Promise.allSettled([start(), start()]);

  expect(second.reason.message).toContain('already being worked on');
  const runId = first.value.id;
  expect(await untilDesigned(world, runId, 'C')).toMatch(/The design of A[^]*Of A\.[^]*Reviewed/);
  expect(world.calls({ skill: 'story-splitter' })[0].prompt).toMatch(
    /^The export has no pagination\. \(Noted during the work on: Module A\)$/m,
  );
  expect((await world.api.runs.get.query({ runId })).title).toBe('The export has no pagination');
  await world.api.steering.cancel.mutate({ runId });
  expect((await backlog()).at(-1).state).toBe('open');
});

test('a dismissed entry stays dismissed when it is noted again', async () => {
  const { world, projectId, backlog } = await afterFirstRun([story('A')], [story('B')]);
  const [other, { id }] = await backlog();
  await world.api.backlog.dismiss.mutate({ projectId, ids: [id] });

  const run = await world.api.backlog.start.mutate({ projectId, ids: [other.id] });
  await world.finish(run.id);

  expect((await backlog()).map(({ state, sources }) => [state, sources.length])).toEqual([
    ['open', 1],
    ['done', 1],
    ['dismissed', 2],
  ]);
});

test('a later PRD gets only the earlier work that bears on it and is still there, within a fixed size', async () => {
  const about = (id, title) => story(id, [], { title, description: `${title}.` });
  const designer = ({ honest, output, id }) => {
    const result = honest();
    output('design-v2.md', `${designText(id)}${'Long. '.repeat(5000)}`);
    return result;
  };
  const { world, projectId } = await afterFirstRun(
    [
      about('invoices', 'Invoice totals with tax'),
      about('avatars', 'Avatar upload'),
      about('removed', 'Invoice tax report'),
    ],
    [about('refunds', 'Refund an invoice with its tax')],
    { 'design-reviewer': designer },
  );
  world.git('rm', '--quiet', 'src/removed.js', 'test/removed.test.js');
  world.git('commit', '--quiet', '--message=Remove the report');

  const request = 'Refund an invoice with its tax.';
  const { id: runId } = await world.api.runs.ask.mutate({ projectId, request });
  const prompt = await untilDesigned(world, runId, 'refunds');

  const [, given] = /earlier-work\.md\n\n<document>([^]*?)<\/document>/.exec(prompt);
  expect(given.match(/^- \w+/gm)).toEqual(['- invoices']);
  expect(given).toContain('Of invoices.');
  expect(given.length).toBeLessThan(12_100);
  expect(world.calls({ skill: 'story-splitter' })[0].prompt).toContain('Invoice totals with tax');
});

const ANSWERING = {
  conductor: () => ({ status: 'PASS', subtasks: [] }),
  searcher: () => ({ status: 'PASS', places: [] }),
  reader: () => ({ status: 'PASS', summary: 'In src/sum.js:1.', sources: [] }),
};
const INVOICES = story('invoices', [], { title: 'Invoice totals with tax' });

/** The prompt of the splitter of a new PRD, which bears on `INVOICES`. */
async function promptOfNextPlan(world, projectId) {
  const request = 'Refund an invoice with its tax.';
  const { id } = await world.api.runs.ask.mutate({ projectId, request });
  await world.untilRun(id, ({ status }) => status === 'waiting');
  return world.calls({ skill: 'story-splitter' }).at(-1).prompt;
}

test('questions leave no branch, and do not push earlier work out of memory', async () => {
  const { world, projectId } = await afterFirstRun([INVOICES], [story('C')], ANSWERING);
  const branches = world.git('branch', '--list');
  const question = { projectId, request: 'Where is the sum?' };
  const asked = await Array.fromAsync({ length: 30 }, () => world.api.runs.ask.mutate(question));
  for (const { id } of asked) expect((await world.finish(id)).status).toBe('done');

  expect.soft(world.git('branch', '--list')).toBe(branches);
  expect((await promptOfNextPlan(world, projectId)).includes(INVOICES.title)).toBe(true);
});

test('work on old files that the base branch never got is not told as built', async () => {
  const files = ['README.md', 'src/sum.js', 'test/sum.test.js'];
  const editing = also(files, ({ read, write }) => {
    for (const file of files) write(file, `${read(file)}// With tax.\n`);
  });
  const first = [{ ...INVOICES, files }];
  const { world, projectId } = await afterFirstRun(first, [story('C')], { coder: editing });
  expect((await promptOfNextPlan(world, projectId)).includes(INVOICES.title)).toBe(true);

  world.git('reset', '--quiet', '--hard', 'HEAD~');
  expect((await promptOfNextPlan(world, projectId)).includes(INVOICES.title)).toBe(false);
});

test('an entry that is done is open again once a later run notes it', async () => {
  const plan = [story('C')];
  const { world, projectId, backlog } = await afterFirstRun([story('A')], plan);
  const [other, { id }] = await backlog();
  await world.finish((await world.api.backlog.start.mutate({ projectId, ids: [id] })).id);
  expect((await backlog()).at(-1).state).toBe('done');

  plan[0] = story('B');
  await world.finish((await world.api.backlog.start.mutate({ projectId, ids: [other.id] })).id);
  expect((await backlog()).at(-1)).toMatchObject({ id, state: 'open' });
});

test('a dismissed entry does not come back, however many have followed it', async () => {
  const { world, projectId, backlog } = await afterFirstRun([story('A')], [story('B')]);
  const [other, { id }] = await backlog();
  await world.api.backlog.dismiss.mutate({ projectId, ids: [id] });
  const data = Array.from({ length: 500 }, (_, n) => ({ projectId, text: `${n}`, sources: [] }));
  await world.control.db.backlogEntry.createMany({ data });

  await world.finish((await world.api.backlog.start.mutate({ projectId, ids: [other.id] })).id);
  const alike = (await backlog()).filter(({ text }) => text.includes('pagination'));
  expect(alike.map(({ state }) => state)).toEqual(['dismissed']);
});
