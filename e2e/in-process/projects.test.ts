import fs from 'node:fs';
import { expect, test } from 'vitest';
import { inProcess, story } from '../support/in-process';
import { commitFiles } from '../support/repositories';

const idle = (options) => inProcess({ runner: false, stories: [story('A')], ...options });

test('a repository is one project from any branch, and the base branch belongs to the run', async () => {
  const world = await idle();
  const { id } = await world.addProject();
  world.git('switch', '-qc', 'feature');
  const tip = commitFiles(world, { 'NEWS.md': 'News\n' });

  expect(await world.addProject()).toMatchObject({ id, baseBranch: 'main', branch: 'feature' });
  const { runId } = await world.startRun(world.storyList, { baseBranch: 'feature' });
  expect(await world.api.runs.get.query({ runId })).toMatchObject({
    baseBranch: 'feature',
    head: tip,
  });
});

test.each([{ name: 'Another' }, { onlyNew: true }, { config: { max_rounds: 1 } }])(
  'creating a project again with %j says which one it is, and changes nothing',
  async (fields) => {
    const world = await idle();
    await world.addProject({ name: 'Shop' });

    await expect(world.addProject(fields)).rejects.toThrow('already the project "Shop"');
    expect(await world.api.projects.list.query()).toMatchObject([{ name: 'Shop', config: {} }]);
  },
);

test('the current folder stands for the nearest project, and a named one for itself', async () => {
  const world = await idle({ files: { 'shop/package.json': '{}', 'shop/src/a.js': '' } });
  const folderFor = async (location, nearest) =>
    (await world.addProject({ location: `${world.repo}/${location}`, nearest })).folder;

  expect([
    await folderFor('src', true),
    await folderFor('shop/src', true),
    await folderFor('src'),
  ]).toEqual(['', 'shop', 'src']);
});

test('files with no commit are not taken for an empty repository', async () => {
  const world = await idle();
  fs.rmSync(`${world.repo}/.git`, { recursive: true });
  world.git('init', '-q');

  await expect(world.startRun()).rejects.toThrow(/has files .* but no commit/);
});

test('a project whose base branch is gone is not taken for an empty one', async () => {
  const world = await idle();
  const { id: projectId } = await world.addProject();
  world.git('branch', '-m', 'trunk');

  await expect(world.api.projects.setup.query({ projectId })).rejects.toThrow(
    'has no branch main. It has: trunk',
  );
  await world.api.projects.update.mutate({ projectId, baseBranch: 'trunk' });
  expect(await world.api.projects.setup.query({ projectId })).toMatchObject({ blank: false });
});
