import { expect, test } from 'vitest';
import { inProcess, latch, story, until } from '../support/in-process';

test('a conflict goes to the coder as markers, and markers that are left are refused', async () => {
  const bothCoded = latch();
  const seen = [];
  const coder = async ({ id, round, read, write, honest }) => {
    if (world.calls({ skill: 'coder' }).length === 2) bothCoded.open();
    await bothCoded;
    if (round > 1) seen.push(read('README.md'));
    if (round === 1 || seen.length > 1) {
      write('README.md', round === 1 ? `# ${id}\n` : '# A and B\n');
    }
    const result = honest();
    return { ...result, files_touched: [...result.files_touched, 'README.md'] };
  };
  const world = await inProcess({
    stories: ['A', 'B'].map((id) => story(id, [], { files: ['README.md'] })),
    roles: { coder },
  });
  const { status, stories, branch } = await world.run();

  expect([
    status,
    stories.map(({ rounds }) => rounds).sort(),
    world.show('main', 'README.md'),
  ]).toEqual(['done', [1, 2], '# A and B']);
  expect(seen).toEqual([expect.stringContaining('<<<<<<<'), expect.stringContaining('<<<<<<<')]);
  expect(world.calls({ skill: 'coder' }).at(-1).prompt).toContain(
    'Conflict markers are left in README.md',
  );
  expect(world.git('log', '--first-parent', '--format=%s', branch).split('\n').sort()).toEqual([
    'Start',
    'feat: [A] - Module A',
    'feat: [B] - Module B',
  ]);
});

test("agents get the PRD, the rules, the reference and their dependencies' designs, and a missing artifact is caught", async () => {
  let given;
  const coder = async ({ honest }) => {
    await until(() => given);
    return honest();
  };
  const designer = ({ id, input, honest, prompt }) => {
    if (id === 'A' && !prompt.includes('design-v1.md is missing')) {
      return { status: 'PASS', files: [] };
    }
    if (id === 'C') {
      given = [
        'stories.md',
        'PRD.md',
        'AGENTS.md',
        'reference/old/app.py',
        'reference/.env',
        'dependencies/A/design-v1.md',
      ].map(input);
    }
    return honest();
  };
  const world = await inProcess({
    stories: [story('A'), story('B', ['A']), story('C', ['B'])],
    roles: { designer, coder },
    files: { 'AGENTS.md': 'Use tabs.\n' },
  });
  world.write('../reference/old/app.py', 'print(1)\n');
  world.write('../reference/.env', 'KEY=private\n');
  await world.addProject({ reference: `${world.root}/reference` });

  const { stories } = await world.run();
  expect(stories.map(({ status, rounds }) => `${status} ${rounds}`)).toEqual([
    'done 1',
    'done 1',
    'done 1',
  ]);
  expect(given).toEqual([
    expect.stringContaining('- B: Module B\n'),
    expect.stringContaining('Module B'),
    expect.stringContaining('Use tabs.'),
    'print(1)\n',
    undefined,
    expect.stringContaining('## Interfaces'),
  ]);
});
