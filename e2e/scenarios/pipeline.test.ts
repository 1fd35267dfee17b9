import { expect, test } from 'vitest';
import { PROSE, scenario, story } from '../support/scenario';

test('gates hold across restarts, refuse a stale decision, and turn a rejected delivery into follow-up stories', async () => {
  const feedback = '再加一个 "export"; keep ${this} and {{that}}';
  const splitter = ({ prompt, stories }) => ({
    status: 'PASS',
    stories: prompt.includes(feedback) ? [stories[1]] : [stories[0]],
  });
  const world = await scenario({
    stories: [story('A'), story('B', ['A'])],
    roles: { 'story-splitter': splitter },
    config: { gates: { design: true } },
  });
  const { run: runId, code } = await world.harness(
    'run',
    world.write('../PRD.md', PROSE),
    '--no-wait',
  );
  expect(code).toBe(3);

  const { api, untilRun } = await world.serve();
  const gateAt = async (path, besides) =>
    (
      await untilRun(
        runId,
        ({ requests }) => requests[0]?.path === path && requests[0].id !== besides,
      )
    ).requests[0].id;
  const decide = (requestId, decision = { kind: 'approved' }) =>
    api.runs.decide.mutate({ runId, requestId, decision });
  await decide(await gateAt('plan'));
  const firstDesign = await gateAt('stories/A/review');
  await decide(firstDesign, { kind: 'rejected', text: 'Simpler, please.' });
  const secondDesign = await gateAt('stories/A/review', firstDesign);
  await expect(decide(firstDesign)).rejects.toThrow('already rejected');
  await decide(secondDesign);
  await decide(await gateAt('accept'), { kind: 'rejected', text: feedback });
  expect(world.show('main', 'src/A.js')).toBeUndefined();

  const { stories } = await world.harness('resume', runId, '--yes');
  expect(stories.map(({ id, status }) => `${id} ${status}`)).toEqual(['A done', 'B done']);
  expect(world.calls({ id: 'A' }).map(({ skill }) => skill)).toEqual([
    'designer',
    'design-reviewer',
    'design-reviewer',
    'coder',
    'validator',
  ]);
  expect(world.show('main', 'src/B.js')).toBeDefined();
});
