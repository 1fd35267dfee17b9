import fs from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { latch, scenario, story, until } from '../support/scenario';

const PNG = Buffer.from('\x89PNG\r\n\x1a\nnot a real picture', 'latin1');
const upload = (name, text) => ({ name, base64: Buffer.from(text).toString('base64') });
const asList = (stories) =>
  upload(
    'prd.json',
    JSON.stringify({
      userStories: stories.map(({ criteria, ...rest }) => ({
        ...rest,
        acceptanceCriteria: criteria,
      })),
    }),
  );

async function decideOnPlan({ api, untilRun }, runId, decision = { kind: 'approved' }) {
  const { requests } = await untilRun(runId, (run) =>
    run.requests.some((request) => request.path === 'plan'),
  );
  await api.runs.decide.mutate({
    runId,
    requestId: requests.find((request) => request.path === 'plan').id,
    decision,
  });
}

test('the splitter is told of a cycle and a false quotation, gets the pictures, and cannot undo edits', async () => {
  const sound = [story('A', [], { citations: ['People write notes.'] }), story('B', ['A'])];
  const answers = [
    [story('A', ['B']), sound[1]],
    sound,
    [story('A', [], { citations: ['People sing.'] }), sound[1]],
    [...sound, story('C', [], { citations: ['Still false.'] })],
  ];
  const pictures = [];
  const splitter = ({ env }) => {
    pictures.push(...fs.readdirSync(path.join(env.HARNESS_IN, 'attachments')));
    return { status: 'PASS', stories: answers.shift(), questions: ['Which font?'] };
  };
  const world = await scenario({ roles: { 'story-splitter': splitter } });
  const server = await world.serve();
  world.write('../docs/mock.png', PNG);
  world.write('../private.png', Buffer.concat([PNG, PNG]));
  const prd = world.write(
    '../docs/PRD.md',
    '# Notes\n\nPeople write notes.\n\n![](mock.png) ![](../private.png)\n',
  );
  const { run: runId, code } = await world.harness('run', prd, '--no-wait');
  expect([code, pictures[0], new Set(pictures).size]).toEqual([
    3,
    expect.stringContaining('mock.png'),
    1,
  ]);

  const { version, stories, questions } = await server.api.plan.get.query({ runId });
  expect(questions).toEqual(['Which font?']);
  await expect(
    server.api.plan.edit.mutate({ runId, version, stories: [story('A', ['B']), stories[1]] }),
  ).rejects.toThrow(/cycle/);
  await server.api.plan.edit.mutate({
    runId,
    version,
    stories: [{ ...stories[0], title: 'Mine' }, story('N')],
  });
  await expect(server.api.plan.edit.mutate({ runId, version, stories })).rejects.toThrow(
    /changed meanwhile/,
  );
  await decideOnPlan(server, runId, { kind: 'rejected', text: 'Add tags.' });
  await server.untilRun(runId, ({ requests }) => requests.length > 0);

  expect((await server.api.plan.get.query({ runId })).stories).toMatchObject([
    { id: 'A', title: 'Mine' },
    { id: 'C', citations: [] },
    { id: 'N' },
  ]);
  const prompts = world.calls({ skill: 'story-splitter' }).map(({ prompt }) => prompt);
  expect([prompts[1], prompts[3]]).toEqual([
    expect.stringContaining('A → B → A'),
    expect.stringContaining('- A: People sing.'),
  ]);
});

test('a revised list redoes only what changed, follows up on what landed meanwhile, and can be exported', async () => {
  const stories = [story('A'), story('B'), story('C'), story('D')];
  const first = latch();
  const rest = latch();
  const world = await scenario({
    stories,
    config: { slots: 6, gates: { plan: false, delivery: false } },
    roles: {
      coder: async (call) => {
        await (call.id === 'A' ? first : rest);
        return call.honest();
      },
    },
  });
  const server = await world.serve();
  const { api, untilRun } = server;
  const { runId } = await server.startRun();
  await until(() => world.calls({ skill: 'coder' }).length === 4);

  const revised = [
    story('A', [], { criteria: ['It is quick.'] }),
    story('B', [], { priority: 'P0' }),
    story('C', [], { description: 'Otherwise.' }),
  ];
  await api.plan.revise.mutate({ runId, document: asList([story('Z')]) });
  await api.plan.discard.mutate({ runId });
  expect(await api.plan.get.query({ runId })).toMatchObject({ status: 'passed', stories });
  await api.plan.revise.mutate({ runId, document: asList(revised) });
  expect((await api.plan.get.query({ runId })).change).toEqual({
    added: [],
    changed: ['A', 'C'],
    dropped: ['D'],
    affected: [],
    untouched: ['B'],
  });
  first.open();
  await untilRun(runId, (run) => run.stories[0].status === 'done');
  await decideOnPlan(server, runId);
  await world.calls({ skill: 'coder', id: 'D' })[0].gone;
  rest.open();

  const run = await untilRun(runId, ({ status }) => status === 'done' || status === 'blocked');
  expect(run.stories.map(({ id, status }) => `${id} ${status}`)).toEqual([
    'A done',
    'B done',
    'C done',
    'A-r2 done',
  ]);
  expect(['A', 'B', 'C'].map((id) => world.calls({ skill: 'designer', id }).length)).toEqual([
    1, 1, 2,
  ]);
  expect([world.calls({ skill: 'story-splitter' }), world.show('main', 'src/D.js')]).toEqual([
    [],
    undefined,
  ]);

  const folder = path.join(world.root, 'export');
  const { files } = await world.harness('export', runId, folder);
  const text = (name) => fs.readFileSync(path.join(folder, name), 'utf8');
  expect([text('PRD.md'), text('stories/C/story.md')]).toEqual([
    expect.stringContaining('Otherwise.'),
    expect.stringContaining('Otherwise.'),
  ]);
  const status = JSON.parse(text('stories/B/status.json'));
  expect(status).toMatchObject({
    phase: 'done',
    retryCount: 0,
    commit: run.stories[1].commit,
    criteria: [{ met: true, evidence: 'Its test passes.' }],
  });
  expect(status.history.map(({ type }) => type)).toContain('landed');
  expect(
    text(`stories/B/${status.attempts.find(({ skill }) => skill === 'checks').log}`),
  ).toContain('run-tests.js');
  expect(text('stories/B/design-v2.md')).toContain('Reviewed.');
  expect((await world.harness('export', runId, folder)).code).toBe(2);
  const download = await fetch(`${server.url}/api/runs/${runId}/files/export.zip`, {
    headers: { authorization: `Bearer ${server.token}` },
  });
  expect(Object.keys(unzipSync(new Uint8Array(await download.arrayBuffer())))).toHaveLength(files);
});

test('a revised document goes to the splitter with the old one, and a list in it keeps its words', async () => {
  const seen = [];
  const splitter = ({ input }) => {
    seen.push([input('PRD.md'), input('PRD.previous.md')]);
    return {
      status: 'PASS',
      stories: [
        story('US-1'),
        story('US-2', seen.length > 1 ? ['US-1'] : []),
        story('US-3', ['US-1']),
      ],
    };
  };
  const world = await scenario({ roles: { 'story-splitter': splitter, designer: () => latch() } });
  const server = await world.serve();
  const before = '### US-1: Write\nNotes.\n### US-2: Find\nBy word.\n';
  const after = `${before}### US-3: Tag\nShortly.\n`;
  const { runId } = await server.startRun(world.write('../PRD.md', before));
  await decideOnPlan(server, runId);
  expect((await world.harness('revise', runId, world.write('../PRD.md', after))).code).toBe(0);
  await server.untilRun(runId, ({ requests }) => requests.length > 0);

  const { change, stories } = await server.api.plan.get.query({ runId });
  expect(seen).toEqual([
    [before, undefined],
    [after, before],
  ]);
  expect([change, stories[2]]).toMatchObject([
    { added: ['US-3'], untouched: ['US-1', 'US-2'] },
    { title: 'Tag', dependsOn: ['US-1'] },
  ]);
});
