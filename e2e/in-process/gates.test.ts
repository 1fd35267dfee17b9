import { expect, test } from 'vitest';
import { inProcess, story } from '../support/in-process';

const BOTH = { reviewers: ['ann@example.com', 'bo@example.com'] };
const LANDS = `{ id: make, skill: make }, { id: land, skill: land, depends_on: [make] }`;

/** A project with two members, Ann and Bo, and these settings. */
async function team(config, options) {
  const world = await inProcess({ stories: [story('A')], ...options });
  const { id: projectId } = await world.addProject();
  const ann = await world.join(projectId, 'ann', 'member');
  const bo = await world.join(projectId, 'bo', 'member');
  await world.api.projects.update.mutate({ projectId, config });

  async function gateOf(runId) {
    const run = await world.untilRun(runId, ({ status }) => status !== 'running');
    return run.requests[0];
  }
  async function approve(runId, person, more) {
    const { id: requestId } = await gateOf(runId);
    await person.runs.decide.mutate({ runId, requestId, decision: { kind: 'approved', ...more } });
  }
  const onMain = () => world.git('ls-tree', '-r', '--name-only', 'main').split('\n');
  return { ...world, projectId, ann, bo, gateOf, approve, onMain };
}

test('naming reviewers opens their gate, and no other', async () => {
  const world = await team({ gates: { plan: false }, reviews: { design: BOTH } });
  const { runId } = await world.startRun();
  expect(await world.gateOf(runId)).toMatchObject({ step: 'review', review: { needed: 2 } });
});

test("a workflow with no gate of its own waits for the delivery's reviewers", async () => {
  const world = await team(
    { reviews: { delivery: BOTH } },
    {
      files: {
        '.harness/skills/make/skill.yaml': 'name: make\neffect: write',
        '.harness/skills/make/prompt.md': 'Make it.',
      },
      roles: { make: ({ write }) => write('src/A.js', '// A\n') && { status: 'PASS' } },
    },
  );
  const file = world.write(
    '../mine.yaml',
    `name: mine
steps:
  - { id: each, for_each: [{ id: A, title: Module A }], steps: [${LANDS}] }
  - { id: ship, skill: deliver, depends_on: [each] }`,
  );
  const { runId } = await world.startRun(file);

  await world.approve(runId, world.ann);
  expect(await world.gateOf(runId)).toMatchObject({ review: { approvals: [{ name: 'ann' }] } });
  expect(world.onMain()).not.toContain('src/A.js');
  await expect(world.api.steering.deliver.mutate({ runId })).rejects.toThrow('delivered early');

  await world.approve(runId, world.bo);
  await world.untilRun(runId, ({ status }) => status === 'done');
  expect(world.onMain()).toContain('src/A.js');
});

test('a commit that is pushed after the report gets a report and an approval of its own', async () => {
  const world = await team({ gates: { plan: false } });
  const { runId } = await world.startRun();
  const first = await world.gateOf(runId);
  await Promise.all(world.control.pushes.values());
  world.git('checkout', `harness/${runId}`);
  world.write('late.js', '// late\n');
  world.git('add', 'late.js');
  world.git('commit', '--message=Late');
  world.git('checkout', 'main');

  await world.approve(runId, world.ann);
  const second = await world.gateOf(runId);
  expect([second.step, second.version === first.version]).toEqual(['accept', false]);
  expect(world.onMain()).not.toContain('src/A.js');

  expect(await world.finish(runId)).toMatchObject({ status: 'done' });
  expect(world.onMain()).toContain('late.js');
});

test("a removed reviewer's approval no longer counts, and an admin is asked instead", async () => {
  const world = await team({ reviews: { plan: BOTH } });
  const { api, projectId } = world;
  const { runId } = await world.startRun();
  await world.approve(runId, world.ann);
  expect(await api.overview.needsYou.query()).toEqual([]);

  await api.people.setRole.mutate({ projectId, email: 'ann@example.com', role: 'viewer' });
  await world.approve(runId, world.bo);
  expect(await world.gateOf(runId)).toMatchObject({
    step: 'plan',
    review: { approvals: [{ name: 'bo' }] },
  });
  expect(await api.overview.needsYou.query()).toMatchObject([{ runId }]);
});

test('a delivery asks again if someone who approved it is removed before it happens', async () => {
  const world = await team({ gates: { plan: false }, reviews: { delivery: { approvals: 2 } } });
  const { runId } = await world.startRun();
  await world.approve(runId, world.ann);
  const { id: requestId } = await world.gateOf(runId);
  await world.api.steering.pause.mutate({ runId });
  await world.bo.runs.decide.mutate({ runId, requestId, decision: { kind: 'approved' } });
  await world.api.people.remove.mutate({ email: 'ann@example.com' });
  await world.api.runs.resume.mutate({ runId });

  expect(await world.gateOf(runId)).toMatchObject({ step: 'accept', review: { approvals: [] } });
  expect(world.onMain()).not.toContain('src/A.js');
});

test("at the plan gate a member cannot change the project's checks", async () => {
  const world = await team({});
  const { runId } = await world.startRun();
  const weakened = { commands: { checks: { test: 'true' } } };

  await expect(world.approve(runId, world.ann, weakened)).rejects.toThrow('Only an admin');
  const { commands } = await world.gateOf(runId);
  await world.approve(runId, world.ann, { commands });
  expect(await world.gateOf(runId)).toMatchObject({ step: 'accept' });
});

test.each(['nobody', 'vi'])(
  '%s@example.com, who cannot decide, is refused as a reviewer',
  async (name) => {
    const world = await team({});
    const { api, projectId } = world;
    await world.join(projectId, 'vi', 'viewer');
    const reviews = { plan: { reviewers: [`${name}@example.com`] } };
    const refusal = `${name}@example.com cannot review`;

    await expect(api.projects.update.mutate({ projectId, config: { reviews } })).rejects.toThrow(
      refusal,
    );
    world.write('.harness/config.yaml', JSON.stringify({ checks: { test: 'true' }, reviews }));
    await expect(world.startRun()).rejects.toThrow(refusal);
  },
);

test('delivering early past the reviewers takes an admin, and works', async () => {
  const world = await team({ gates: { plan: false }, reviews: { delivery: BOTH } });
  const { runId } = await world.startRun();
  await world.gateOf(runId);
  await expect(world.ann.steering.deliver.mutate({ runId })).rejects.toThrow('Only an admin');

  await world.api.steering.deliver.mutate({ runId });
  await world.untilRun(runId, ({ delivered }) => delivered);
  expect(world.onMain()).toContain('src/A.js');
});

test('a refactor cannot be delivered early', async () => {
  const world = await team({}, { runner: false });
  const params = { module: 'src' };
  const { runId } = await world.startRun('README.md', { workflow: 'refactor', params });
  await expect(world.api.steering.deliver.mutate({ runId })).rejects.toThrow('delivered early');
});

test('an archived project takes no approval', async () => {
  const world = await team({});
  const { runId } = await world.startRun();
  await world.gateOf(runId);
  await world.api.upkeep.archive.mutate({ projectId: world.projectId, archived: true });
  await expect(world.approve(runId, world.ann)).rejects.toThrow('archived');
});
