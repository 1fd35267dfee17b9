import fs from 'node:fs';
import { expect, test } from 'vitest';
import { baseFetcher } from '../../server/control/delivery/watch-origins';
import { cliDriver } from '../../server/runner/agents/cli';
import { verbatim } from '../../server/text/message';
import { PROSE, inProcess, latch, story, until } from '../support/in-process';
import {
  also,
  blockedBecause,
  commitFiles,
  meanwhile,
  shellIn,
  subjectsOn,
} from '../support/repositories';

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

const untilGate = (world, runId) => world.untilRun(runId, ({ requests }) => requests.length > 0);

async function reportOf(world, runId) {
  const { hash } = await world.control.db.artifact.findFirstOrThrow({
    where: { runId, name: 'report.md' },
    orderBy: { id: 'desc' },
  });
  return String(await world.control.blobs.read(hash));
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

async function editingReadme(resolver) {
  const coder = also(['README.md'], ({ write }) => write('README.md', '# With A\n'));
  const roles = { coder, 'merge-resolver': resolver };
  const world = await inProcess({
    stories: [story('A', [], { files: ['README.md'] })],
    roles,
    config: NO_PLAN_GATE,
  });
  const { runId } = await world.startRun();
  const { requests } = await untilGate(world, runId);
  return { world, runId, gate: requests[0].id };
}

test('an open gate says that the base has moved, and whether it still merges', async () => {
  const { world, runId } = await editingReadme();
  const state = () => world.api.repository.baseState.query({ runId });

  expect(await state()).toEqual({ kind: 'same' });
  commitFiles(world, { 'NEWS.md': 'News\n' });
  expect(await state()).toEqual({ kind: 'moved', conflicts: [] });
  commitFiles(world, { 'README.md': '# Renamed\n' });
  expect(await state()).toEqual({ kind: 'moved', conflicts: ['README.md'] });
});

test('a conflict after the approval goes to an agent, whose resolution needs a new approval', async () => {
  const { world, runId, gate } = await editingReadme(({ write }) => {
    write('README.md', '# Renamed, with A\n');
    return { status: 'PASS', notes: 'Kept both.' };
  });
  commitFiles(world, { 'README.md': '# Renamed\n' }, 'Rename the product');
  await world.api.runs.decide.mutate({ runId, requestId: gate, decision: { kind: 'approved' } });
  await world.untilRun(runId, ({ requests }) => requests.some(({ id }) => id !== gate));

  expect(world.show('main', 'src/A.js')).toBeUndefined();
  expect(await reportOf(world, runId)).toMatch(/Kept both\.[^]*^\+# Renamed, with A$/m);
  expect(world.calls({ skill: 'merge-resolver' })[0].prompt).toMatch(
    /Add A\.[^]*Rename the product/,
  );
  expect(await world.finish(runId)).toMatchObject({ status: 'done' });
  expect(subjectsOn(world, 'main')).toEqual([A, 'Rename the product', 'Start']);
  expect(world.show('main', 'README.md')).toBe('# Renamed, with A');
});

test('a resolver that changes any other file delivers nothing', async () => {
  const { world, runId } = await editingReadme(({ write }) => {
    write('README.md', '# Both\n');
    write('test/sum.test.js', '');
    return { status: 'PASS' };
  });
  commitFiles(world, { 'README.md': '# Renamed\n' });

  expect(blockedBecause(await world.finish(runId))).toContain(
    'test/sum.test.js is not among the paths',
  );
  expect(world.show('main', 'src/A.js')).toBeUndefined();
});

const SUM_TEST = 'test/sum.test.js';

/** Both sides add to the sum and to its test. The resolver keeps only the run's side of both. */
async function resolvedOneSidedly(result) {
  const sideWith = (name) => ({
    'src/sum.js': `exports.sum = (a, b) => a + b;\nexports.${name} = 1;\n`,
    [SUM_TEST]: `require('node:assert').equal(require('../src/sum.js').${name}, 1);\n`,
  });
  const files = Object.keys(sideWith('ours'));
  const writeOurs = ({ write }) =>
    Object.entries(sideWith('ours')).forEach(([file, text]) => write(file, text));
  const world = await inProcess({
    stories: [story('A', [], { files })],
    roles: {
      coder: also(files, writeOurs),
      validator: meanwhile(() => commitFiles(world, sideWith('theirs'))),
      'merge-resolver': (call) => {
        writeOurs(call);
        return { status: 'PASS', ...result };
      },
    },
  });
  return { world, run: await world.run() };
}

test("a resolution that a colleague's test fails on is sent back once, and then refused", async () => {
  const { world, run } = await resolvedOneSidedly();
  expect(blockedBecause(run)).toContain(`are put back: ${SUM_TEST}`);
  expect(
    world.calls({ skill: 'merge-resolver' }).map(({ prompt }) => prompt.includes('are put back')),
  ).toEqual([false, true]);
});

test('a changed expectation that the resolver declares is shown at the gate', async () => {
  const exceptions = [{ path: SUM_TEST, reason: 'Theirs is no longer offered.' }];
  const { world, run } = await resolvedOneSidedly({ exceptions });
  expect(await reportOf(world, run.id)).toMatch(/Approving accepts that[^]*no longer offered/);
});

test("a resolution is refused when the run's tests no longer prove its change", async () => {
  const sum = (body) => `exports.sum = (a, b) => ${body};\n`;
  const files = ['src/sum.js', 'test/digits.test.js'];
  const coder = ({ write, output }) => {
    write(files[0], sum('Number(a) + Number(b)'));
    write(files[1], `require('node:assert').equal(require('../src/sum.js').sum('1', '2'), 3);\n`);
    output('implementation.md', '# A\n\nDigits are added as numbers.\n');
    return { status: 'PASS', files_touched: files };
  };
  // The colleague's sum passes that test too, and the resolver adds what no test asks for.
  const validator = meanwhile(() => commitFiles(world, { [files[0]]: sum('+a + +b') }));
  const resolver = ({ write }) => {
    write(files[0], sum('Math.round(+a + +b)'));
    return { status: 'PASS' };
  };
  const world = await inProcess({
    stories: [story('A', [], { files })],
    roles: { coder, validator, 'merge-resolver': resolver },
  });

  expect(blockedBecause(await world.run())).toMatch(
    /could not resolve[^]*pass without its change: test\/digits/,
  );
  expect(world.show('main', files[1])).toBeUndefined();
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

function signWith(world, key) {
  for (const [name, value] of Object.entries({
    'commit.gpgsign': 'true',
    'gpg.format': 'ssh',
    'user.signingKey': key,
  })) {
    world.git('config', name, value);
  }
}

test("commits are signed where the user's git signs, and say why, by which run and by which agent", async () => {
  const world = await inProcess({
    stories: [story('A', [], { title: 'Fix the sum.' })],
    config: { commit_subject: '{type}: {title} ({id})' },
  });
  shellIn(world.root, 'ssh-keygen -q -t ed25519 -N "" -f key; echo "* $(cat key.pub)" > signers');
  signWith(world, `${world.root}/key`);
  world.git('config', 'gpg.ssh.allowedSignersFile', `${world.root}/signers`);
  const { id } = await world.run();

  expect(world.git('log', '-1', '--format=%G?%n%B')).toBe(
    `G\nfix: fix the sum. (A)\n\nAdd A.\n\nHarness-Run: ${id}\nHarness-Agent: scripted\nHarness-Story: A`,
  );
});

test('a commit names the fallback agent that wrote it, and not the one whose quota was used up', async () => {
  const world = await inProcess({
    stories: [story('A')],
    config: { roles: { coder: { agent: 'first', fallback: 'scripted' } } },
  });
  world.write(
    '.harness/agents/first.yaml',
    JSON.stringify({ ...world.agent.definition, name: 'first' }),
  );
  const play = cliDriver.run.getMockImplementation();
  const usedUp = {
    kind: 'error',
    error: 'quota',
    reason: verbatim('Used up'),
    retryAt: Date.now() + 3_600_000,
  };
  cliDriver.run.mockImplementation((attempt, ...rest) =>
    attempt.job.agent.name === 'first' ? usedUp : play(attempt, ...rest),
  );

  expect(await world.run()).toMatchObject({ status: 'done' });
  expect(world.git('log', '-1', '--format=%(trailers:key=Harness-Agent,valueonly)', 'main')).toBe(
    'scripted',
  );
});

test('the gate says so when the commits could not be signed', async () => {
  const world = await inProcess({ stories: [story('A')], config: NO_PLAN_GATE });
  signWith(world, `${world.root}/no-such-key`);
  const { runId } = await world.startRun();
  await untilGate(world, runId);

  expect(await reportOf(world, runId)).toMatch(/could not be signed[^]*no-such-key/);
});

test('two runs that change the same lines both deliver, with no git by hand', async () => {
  const stories = [
    story('A', [], { files: ['README.md'] }),
    story('B', [], { files: ['README.md'] }),
  ];
  const coder = also(['README.md'], ({ id, write }) => write('README.md', `# With ${id}\n`));
  const resolver = ({ write }) => {
    write('README.md', '# With both\n');
    return { status: 'PASS' };
  };
  const roles = { coder, 'merge-resolver': resolver };
  const world = await inProcess({ stories, roles, config: NO_PLAN_GATE });
  const runIds = [];
  for (const each of JSON.parse(fs.readFileSync(world.storyList, 'utf8')).userStories) {
    const list = world.write(`../${each.id}.json`, JSON.stringify({ userStories: [each] }));
    runIds.push((await world.startRun(list)).runId);
  }
  for (const runId of runIds) await untilGate(world, runId);
  const summaries = await Promise.all(runIds.map(world.finish));

  expect(summaries.map(({ status }) => status)).toEqual(['done', 'done']);
  expect(subjectsOn(world, 'main').sort()).toEqual(['Start', A, 'feat: [B] - Module B']);
  expect([world.show('main', 'README.md'), world.git('status', '--porcelain')]).toEqual([
    '# With both',
    '',
  ]);
});

test('the splitter of a second PRD is told to go on from the last story that was delivered', async () => {
  const world = await inProcess({ stories: [story('A')] });
  commitFiles(world, { NEWS: 'news\n' }, 'feat: [US-009] - News');
  await untilGate(world, (await world.startRun(world.write('../PRD.md', PROSE))).runId);

  expect(world.calls({ skill: 'story-splitter' })[0].prompt).toContain('from US-010');
});
