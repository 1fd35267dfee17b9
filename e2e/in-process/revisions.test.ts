import { expect, test } from 'vitest';
import { inProcess, latch, story, until } from '../support/in-process';

const HEADER = 'id,title,acceptance criteria,depends on';
const upload = (...lines) => ({
  name: 'list.csv',
  base64: Buffer.from(lines.join('\n')).toString('base64'),
});

/** A run of these lines as a CSV file, with its plan at the gate. */
async function atPlanGate(lines, options = {}) {
  const world = await inProcess(options);
  const { runId } = await world.startRun(world.write('../list.csv', lines.join('\n')));
  await world.untilRun(runId, ({ requests }) => requests.length > 0);
  const { api } = world;
  const plan = () => api.plan.get.query({ runId });
  const gate = async () =>
    (await api.runs.get.query({ runId })).requests.find(({ path }) => path === 'plan');
  return {
    ...world,
    runId,
    plan,
    gate,
    revise: (...revised) => api.plan.revise.mutate({ runId, document: upload(...revised) }),
    approve: ({ id }) =>
      api.runs.decide.mutate({ runId, requestId: id, decision: { kind: 'approved' } }),
    async edit(change) {
      const { version, stories } = await plan();
      return api.plan.edit.mutate({ runId, version, stories: change(stories) });
    },
  };
}

test('a hand-made story and a listed one with its id both stay, through later revisions too', async () => {
  const { edit, revise, plan } = await atPlanGate([HEADER, 'S-1,Write,It saves,']);
  await edit((stories) => [...stories, story('S-2', [], { title: 'Export' })]);
  await revise(HEADER, 'S-1,Write,It saves,', 'S-2,Dark mode,It is dark,');
  expect((await plan()).conflicts).toMatchObject([{ kind: 'renamed', id: 'S-2-2' }]);
  await revise(HEADER, 'S-1,Write,It saves,S-2', 'S-2,Night mode,It is black,');

  expect((await plan()).stories).toMatchObject([
    { id: 'S-1', dependsOn: ['S-2-2'] },
    { id: 'S-2-2', title: 'Night mode' },
    { id: 'S-2', title: 'Export' },
  ]);
});

test('a row added to a list with no ids is one added story', async () => {
  const rows = ['Write,It saves,', 'Find,It finds,'];
  const header = HEADER.slice('id,'.length);
  const world = await atPlanGate([header, ...rows], { roles: { designer: () => latch() } });
  await world.approve(await world.gate());
  await until(() => world.calls({ skill: 'designer' }).length === 2);
  await world.revise(header, 'Log in,A session starts,', ...rows);
  expect((await world.plan()).change).toMatchObject({ added: ['3'], untouched: ['1', '2'] });
});

test('discarding is refused after an edit that was not seen, and can be undone', async () => {
  const { api, runId, edit, plan } = await atPlanGate([HEADER, 'A,Write,It saves,']);
  const seen = await edit(([a]) => [{ ...a, title: 'First' }]);
  const { version } = await edit(([a]) => [{ ...a, title: 'Second' }]);
  await expect(api.plan.discard.mutate({ runId, version: seen.version })).rejects.toThrow(
    /changed meanwhile/,
  );
  await api.plan.discard.mutate({ runId, version });
  expect(await plan()).toMatchObject({ stories: [{ title: 'Write' }], canUndoDiscard: true });
  await api.plan.undoDiscard.mutate({ runId });
  expect(await plan()).toMatchObject({ stories: [{ title: 'Second' }], canDiscard: true });
});

test('what is built is the plan that was on screen, whatever lands while a change waits', async () => {
  const ids = ['A', 'B', 'C'];
  const fates = ['dropped', 'kept', 'changed'];
  const gates = Object.fromEntries(ids.map((id) => [id, latch()]));
  const world = await atPlanGate([HEADER, ...ids.map((id) => `${id},Add ${id},It loads,`)], {
    config: { slots: 6 },
    roles: {
      async coder(call) {
        await gates[call.id];
        return call.honest();
      },
    },
  });
  const { runId, plan, gate, approve } = world;
  await approve(await gate());
  await until(() => world.calls({ skill: 'coder' }).length === 3);
  const rows = ids.flatMap((id, index) =>
    fates[index] === 'dropped'
      ? []
      : [`${id},Add ${id},It ${fates[index] === 'kept' ? 'loads' : 'is quick'},`],
  );
  await world.revise(HEADER, ...rows);

  for (const [index, id] of ids.entries()) {
    const seen = await gate();
    gates[id].open();
    await world.untilRun(runId, ({ stories }) => stories[index].status === 'done');
    if (fates[index] === 'kept') expect((await gate()).id).toBe(seen.id);
    else await expect(approve(seen)).rejects.toThrow(/newer/);
  }
  const shown = await plan();
  expect([shown.change.dropped, shown.conflicts]).toMatchObject([[], [{ kind: 'landed' }]]);
  await approve(await gate());
  await world.finish(runId);

  const built = (await world.api.plan.trace.query({ runId })).stories;
  expect(built.map(({ story: each, status }) => [each, status])).toEqual(
    shown.stories.map((each) => [each, 'done']),
  );
});

test('what needed a skipped story is told that its work will not come', async () => {
  const told = [];
  const world = await inProcess({
    stories: [story('A'), story('B', ['A'])],
    config: { gates: { plan: false } },
    roles: {
      async designer(call) {
        if (call.id === 'A') await latch();
        told.push(call.input('story.md'), call.input('stories.md'));
        return call.honest();
      },
    },
  });
  const { runId } = await world.startRun();
  await until(() => world.calls({ skill: 'designer' }).length === 1);
  await world.api.steering.skip.mutate({ runId, path: 'stories/A' });
  await until(() => told.length > 0);
  expect(told).toEqual([
    expect.stringMatching(/Depends on: nothing\.\s+A person skipped A/),
    expect.stringMatching(/A: .*\(skipped/),
  ]);
});

test("a design's edit goes back with a rejection, and a story's comments with a retry", async () => {
  const seen = [];
  const world = await inProcess({
    stories: [story('A')],
    config: { gates: { plan: false, design: true } },
    roles: {
      'design-reviewer'(call) {
        seen.push(call.input('design-v2.md'));
        return call.honest();
      },
      validator: () => latch(),
    },
  });
  const { api, untilRun, calls } = world;
  const { runId } = await world.startRun();
  const decide = async (decision) => {
    const { requests } = await untilRun(runId, (run) => run.requests.length > 0);
    await api.runs.decide.mutate({ runId, requestId: requests[0].id, decision });
  };
  await untilRun(runId, (run) => run.requests.length > 0);
  const { attempts } = await api.runs.step.query({ runId, path: 'stories/A/review' });
  const { id: artifactId } = attempts[0].artifacts.find(({ name }) => name === 'design-v2.md');
  await decide({ kind: 'rejected', text: 'Go on.', edit: { artifactId, text: 'My design' } });
  await decide({ kind: 'approved' });
  expect([seen[1], calls({ skill: 'design-reviewer' })[1].prompt]).toEqual([
    'My design',
    expect.stringContaining('edited design-v2.md'),
  ]);

  await until(() => calls({ skill: 'validator' }).length === 1);
  const anchor = { kind: 'lines', file: 'src/A.js', head: 'x', side: 'after', from: 1, to: 1 };
  await api.review.comment.mutate({
    runId,
    path: 'stories/A/code',
    anchor,
    quote: 'x',
    text: 'Name it better.',
  });
  await api.runs.retry.mutate({ runId, path: 'stories/A', from: 'code' });
  await until(() => calls({ skill: 'coder' }).length === 2);
  expect(calls({ skill: 'coder' })[1].prompt).toContain('Name it better.');
});

test('a line break in a title or an id cannot add a trailer to a commit', async () => {
  const title = 'Add A\n\nSigned-off-by: someone';
  const { edit, finish, runId, git } = await atPlanGate([HEADER, 'A,Add A,It loads,']);
  await expect(edit(([a]) => [{ ...a, id: title }])).rejects.toThrow(/line break/);
  await edit(([a]) => [{ ...a, title }]);
  expect(await finish(runId)).toMatchObject({ status: 'done' });
  expect(git('log', '--format=%(trailers:keyonly)', 'main').split('\n')).toEqual([
    'Harness-Run',
    'Harness-Agent',
    'Harness-Story',
  ]);
});

test('what changed since a decision is measured from the plan that was decided on, edits and all', async () => {
  const world = await atPlanGate([HEADER, 'A,Write,It saves,'], {
    roles: { designer: () => latch() },
  });
  await world.edit(([a]) => [{ ...a, title: 'Before' }]);
  await world.approve(await world.gate());
  await until(() => world.calls({ skill: 'designer' }).length === 1);
  const { decided } = await world.edit(([a]) => [{ ...a, priority: 'P0' }]);
  expect(decided).toMatchObject([{ title: 'Before', priority: 'P1' }]);
});
