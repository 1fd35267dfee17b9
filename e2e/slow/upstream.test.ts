import { expect, test } from 'vitest';
import { baseFetcher } from '../../server/control/delivery/watch-origins';
import { inProcess, latch, story, until } from '../support/in-process';
import { also, commitFiles, meanwhile, shellIn, subjectsOn } from '../support/repositories';

const A = 'feat: [A] - Module A';
const NO_PLAN_GATE = { gates: { plan: false } };

/** Gives the checkout an upstream, and gives a function with which a colleague pushes a file there. */
function share(world) {
  shellIn(
    world.repo,
    'git clone -q --bare . ../origin.git; git remote add origin ../origin.git; git push -qu origin main; git clone -q ../origin.git ../colleague',
  );
  return (file) =>
    shellIn(
      `${world.root}/colleague`,
      `echo news > ${file}; git add .; git commit -qm ${file}; git push -q`,
    );
}

test('a checkout is built and delivered on top of its upstream, and is not pushed', async () => {
  const validator = meanwhile(() => push('LATER'));
  const coder = also([], ({ read }) => expect(read('EARLIER')).toBe('news\n'));
  const world = await inProcess({ stories: [story('A')], roles: { coder, validator } });
  const push = share(world);
  push('EARLIER');

  expect(await world.run()).toMatchObject({ status: 'done' });
  expect(subjectsOn(world, 'main')).toEqual([A, 'LATER', 'EARLIER', 'Start']);
  expect(world.git('-C', '../origin.git', 'log', '-1', '--format=%s')).toBe('LATER');
});

test('unpushed commits are kept as they are, and what is delivered can be pushed', async () => {
  const world = await inProcess({ stories: [story('A')] });
  share(world)('THEIRS');
  const mine = commitFiles(world, { MINE: 'mine\n' });

  expect(await world.run()).toMatchObject({ status: 'done' });
  world.git('push', '-q');
  expect(world.git('-C', '../origin.git', 'rev-list', 'main').split('\n')).toContain(mine);
});

test('a commit that the user took out does not come back from the upstream', async () => {
  const validator = meanwhile(() => world.git('reset', '-q', '--hard', 'HEAD~'));
  const world = await inProcess({ stories: [story('A')], roles: { validator } });
  commitFiles(world, { 'customers.csv': 'by mistake\n' });
  share(world);

  expect(await world.run()).toMatchObject({ status: 'done' });
  expect(subjectsOn(world, 'main')).toEqual([A, 'Start']);
});

test("the upstream of a working run's base is fetched every five minutes", async () => {
  const letGo = latch();
  const world = await inProcess({
    stories: [story('A')],
    roles: { validator: ({ honest }) => letGo.then(honest) },
    config: NO_PLAN_GATE,
  });
  const push = share(world);
  const { projectId } = await world.startRun();
  await until(() => world.calls({ skill: 'validator' }).length);
  const fetchBases = baseFetcher(world.control);
  push('NEWS');
  const news = world.git('-C', '../colleague', 'rev-parse', 'HEAD');
  const isFetched = async () => {
    await fetchBases();
    return (
      (await world.control.repositoryOf(projectId).tryGit(['cat-file', '-e', news])).code === 0
    );
  };

  expect(await isFetched()).toBe(false);
  await world.sleep(5 * 60_000);
  expect(await isFetched()).toBe(true);
});
