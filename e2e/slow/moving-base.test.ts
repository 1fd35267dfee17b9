import fs from 'node:fs';
import { expect, test } from 'vitest';
import { inProcess, latch, story } from '../support/in-process';
import {
  also,
  blockedBecause,
  commitFiles,
  meanwhile,
  shellIn,
  subjectsOn,
} from '../support/repositories';

const A = 'feat: [A] - Module A';
const B = 'feat: [B] - Module B';
const MISTAKE = { 'customers.csv': 'by mistake\n', 'NOTES.md': '# Notes\n' };
const everyFileIn = (world, ...range) => world.git('log', '--format=', '--name-only', ...range);

async function atDeliveryGate(world, options) {
  const { runId } = await world.startRun(world.storyList, options);
  await world.untilRun(runId, ({ requests }) => requests.length > 0);
  return runId;
}

async function resume(world, runId) {
  await world.api.runs.resume.mutate({ runId });
  return world.finish(runId);
}

test("each story is one commit on top of the base, and the run's branch ends as what was delivered", async () => {
  const validator = meanwhile(() => commitFiles(world, { 'NEWS.md': 'News\n' }, 'News'));
  const world = await inProcess({ stories: [story('A'), story('B', ['A'])], roles: { validator } });
  const { id: runId, status, branch, stories } = await world.run();

  expect([status, subjectsOn(world, 'main')]).toEqual(['done', [B, A, 'News', 'Start']]);
  expect(world.git('show', '--format=', '--name-only', 'main~')).toBe('src/A.js\ntest/A.test.js');
  expect(world.git('rev-parse', branch)).toBe(world.git('rev-parse', 'main'));

  const delivered = ['main~', 'main'].map((name) => ({ commit: world.git('rev-parse', name) }));
  expect(stories).toMatchObject(delivered);
  expect((await world.api.plan.trace.query({ runId })).stories).toMatchObject(delivered);
  expect((await world.api.runs.step.query({ runId, path: 'stories/B' })).story).toMatchObject(
    delivered[1],
  );
});

test.each([
  { how: 'reset', command: 'git reset -q --hard HEAD~', left: ['Start'] },
  {
    how: 'amended',
    command: 'git rm -q customers.csv; git commit -q --amend -m Notes',
    left: ['Notes', 'Start'],
  },
  {
    how: 'begun anew',
    command:
      'git checkout -q --orphan new; git rm -qf customers.csv; git commit -qm Anew; git branch -M main',
    left: ['Anew'],
  },
])('a base that is $how in mid-run gets only the changes of the run', async ({ command, left }) => {
  const validator = meanwhile(() => shellIn(world.repo, command));
  const world = await inProcess({ stories: [story('A')], roles: { validator } });
  commitFiles(world, MISTAKE, 'Notes');

  expect(await world.run()).toMatchObject({ status: 'done' });
  expect(subjectsOn(world, 'main')).toEqual([A, ...left]);
  expect(everyFileIn(world, '--branches')).not.toContain('customers.csv');
});

test('a commit that came in mid-run, and is taken out at the gate, stays out of a remote', async () => {
  const validator = meanwhile(() => {
    commitFiles(world, MISTAKE);
    world.git('push', '-q', '../remote.git', 'main');
  });
  const world = await inProcess({
    stories: [story('A')],
    roles: { validator },
    config: { gates: { plan: false } },
  });
  world.git('clone', '--bare', '.', '../remote.git');
  const runId = await atDeliveryGate(world, {
    project: { location: `file://${world.root}/remote.git` },
  });
  world.git('push', '-qf', '../remote.git', 'main~:main');

  expect(await world.finish(runId)).toMatchObject({ status: 'done' });
  expect(world.git('-C', '../remote.git', 'log', '--all', '--format=%s')).toBe(`${A}\nStart`);
});

test('a story that is under way at an early delivery does not bring back what left the base', async () => {
  const delivered = latch();
  const coder = async (call) => {
    if (call.id === 'B') await delivered;
    return call.honest();
  };
  const world = await inProcess({
    stories: [story('A'), story('B')],
    roles: { coder },
    config: { gates: { plan: false } },
  });
  commitFiles(world, MISTAKE);
  const { runId } = await world.startRun();
  await world.untilRun(runId, ({ deliverable }) => deliverable);
  world.git('reset', '-q', '--hard', 'HEAD~');
  await world.api.steering.deliver.mutate({ runId });
  await world.untilRun(runId, () => world.show('main', 'src/A.js'));
  const first = world.git('rev-parse', 'main');
  delivered.open();

  expect(await world.finish(runId)).toMatchObject({ status: 'done' });
  expect([subjectsOn(world, 'main'), world.git('rev-parse', 'main~')]).toEqual([
    [B, A, 'Start'],
    first,
  ]);
  expect(everyFileIn(world, 'main')).not.toContain('customers.csv');
});

test('a base that was renamed is not made again, and the run can be pointed at the new name', async () => {
  const validator = meanwhile(() => world.git('branch', '-m', 'trunk'));
  const world = await inProcess({ stories: [story('A')], roles: { validator } });
  const blocked = await world.run();
  const runId = blocked.id;

  expect(blockedBecause(blocked)).toContain('The base branch main is gone');
  await expect(
    world.api.repository.changeBase.mutate({ runId, baseBranch: 'main' }),
  ).rejects.toThrow('has no branch main');
  await world.api.repository.changeBase.mutate({ runId, baseBranch: 'trunk' });
  expect(await resume(world, runId)).toMatchObject({ status: 'done' });
  expect([subjectsOn(world, 'trunk'), world.git('branch', '--list', 'main')]).toEqual([
    [A, 'Start'],
    '',
  ]);
});

test.each([
  {
    when: 'checked out',
    before: '',
    base: 'git commit -qam Rename',
    left: ['Rename', 'Notes', 'Start'],
  },
  {
    when: 'checked out and committed on',
    before: 'touch MINE; git add MINE; git commit -qm Mine',
    base: 'git commit -qam Rename',
    left: ['Rename', 'Notes', 'Start'],
  },
  {
    when: 'to follow a base that was amended',
    before: '',
    base: 'git rm -q customers.csv; git commit -qa --amend -m Rename',
    left: ['Rename', 'Start'],
  },
])(
  "the advice on a conflict works when the run's branch is $when",
  async ({ before, base, left }) => {
    const coder = also(['README.md'], ({ write }) => write('README.md', '# With A\n'));
    const validator = meanwhile(() =>
      shellIn(
        world.repo,
        `echo '# Renamed' > README.md; ${base}; git switch -q $(git branch --list 'harness/*'); ${before}`,
      ),
    );
    const world = await inProcess({
      stories: [story('A', [], { files: ['README.md'] })],
      roles: { coder, validator, 'merge-resolver': () => ({ status: 'FAIL', notes: 'Unsure.' }) },
    });
    commitFiles(world, MISTAKE, 'Notes');
    const blocked = await world.run();
    const commands = blockedBecause(blocked)
      .match(/^ {2}git merge .*/gm)
      .join('\n');

    shellIn(world.repo, `${commands} || true; echo '# Both' > README.md; git commit -qam Resolve`);
    expect(await resume(world, blocked.id)).toMatchObject({ status: 'done' });
    expect(world.show('main', 'README.md')).toBe('# Both');
    expect(subjectsOn(world, 'main')).toEqual([...(before ? ['Mine'] : []), A, ...left]);
    expect(Boolean(world.show('main', 'customers.csv'))).toBe(left.includes('Notes'));
  },
);

test('a delivery that fails half way through the files leaves the checkout as it was', async () => {
  const files = { 'README.md': '# New\n', 'a/new.txt': 'new\n', 'z.txt': 'last\n' };
  const coder = also(Object.keys(files), ({ write }) => {
    for (const [file, text] of Object.entries(files)) write(file, text);
  });
  const world = await inProcess({
    stories: [story('A', [], { files: Object.keys(files) })],
    roles: { coder },
    config: { gates: { plan: false } },
  });
  const runId = await atDeliveryGate(world);
  // The last file cannot be written, as on a disk that has just filled up.
  const rule = world.write('.git/info/attributes', 'z.txt filter=broken\n');
  world.git('config', 'filter.broken.smudge', 'false');
  world.git('config', 'filter.broken.required', 'true');
  world.write('src/sum.js', '// unsaved\n');

  expect(await world.finish(runId)).toMatchObject({ status: 'blocked' });
  expect(world.git('status', '--porcelain')).toBe('M src/sum.js');
  fs.rmSync(rule);
  expect(await resume(world, runId)).toMatchObject({ status: 'done' });
});

test('a file:// URL of a checkout is delivered to, files and all', async () => {
  const world = await inProcess({ stories: [story('A')] });
  const project = { location: `file://${world.repo}` };

  expect(await world.run(world.storyList, { project })).toMatchObject({ status: 'done' });
  expect(fs.existsSync(`${world.repo}/src/A.js`)).toBe(true);
});
