import fs from 'node:fs';
import path from 'node:path';
import { PROJECT_ROOT } from '../support/environment';
import { expect, expectSound, openGate, test } from './fixtures';

/** A sample's repository as the test's own, with its scripted agent. */
function sampleFiles(name) {
  const folder = path.join(PROJECT_ROOT, 'server/presets/samples', name, 'repo');
  const files = fs
    .readdirSync(folder, { recursive: true })
    .filter((file) => fs.statSync(path.join(folder, file)).isFile());
  return {
    'src/sum.js': null,
    'test/sum.test.js': null,
    'run-tests.js': null,
    ...Object.fromEntries(
      files.map((file) => [file, fs.readFileSync(path.join(folder, file), 'utf8')]),
    ),
  };
}

async function openProject(page, dashboard, name) {
  const { world, server } = await dashboard({ files: sampleFiles(name) });
  const { id } = await server.api.projects.add.mutate({ source: 'existing', location: world.repo });
  const home = `${server.url}/projects/${id}`;
  await page.goto(home);
  return { world, server, home };
}

/** Dozens of steps lie between two gates. */
const WHOLE_RUN = { timeout: 300_000 };
test.describe.configure({ timeout: 600_000 });

const approve = (page) => page.getByRole('button', { name: 'Approve', exact: true }).click();

async function deliver(page) {
  await openGate(page, 'Review the delivery', WHOLE_RUN);
  await expect(page.getByText('Ready for main').first()).toBeVisible(WHOLE_RUN);
  await approve(page);
  await expect(page.getByText('Delivered. The code is on main.')).toBeVisible();
}

test('refactor goes along its track, and is restarted from a gate without the earlier ones', async ({
  page,
  dashboard,
}, info) => {
  const { world, server } = await openProject(page, dashboard, 'refactor');
  await page.getByLabel('Kind of work').selectOption('Migrate a module');
  await page.getByLabel('Module', { exact: true }).fill('src/billing.js');
  await page.getByLabel('Or paste it').fill('Split prices from discounts.');
  await page.getByRole('button', { name: 'Start run' }).click();

  const gates = page.getByRole('list', { name: 'Gates' }).getByRole('listitem');
  await expect(gates).toHaveText([
    /G1 Discovery.*Passed/,
    /G2 Design.*In review/,
    ...Array(5).fill(/Not started/),
  ]);
  await expectSound(page);
  await page.screenshot({ path: info.outputPath('track.png'), fullPage: true });
  const first = page.url().split('/').at(-1);
  await expect(server.api.pipelines.restart.mutate({ runId: first, from: 'G4' })).rejects.toThrow(
    'no gate can be skipped',
  );
  await expect(await openGate(page, /Review/)).toContainText('The layered proposal');
  await approve(page);
  await expect(page.getByRole('link', { name: 'Review the delivery' })).toBeVisible(WHOLE_RUN);

  await page.getByRole('button', { name: 'Restart from a gate' }).click();
  await page
    .getByRole('dialog')
    .getByLabel('Gate', { exact: true })
    .selectOption({ label: 'G6 Security' });
  await page.getByRole('button', { name: 'Start a new run' }).click();
  await expect(page).not.toHaveURL(new RegExp(first));
  await deliver(page);
  await expect(gates).toHaveText(Array(7).fill(/Passed/));
  const { by } = await server.api.insights.project.query({
    projectId: (await server.api.runs.get.query({ runId: first })).project.id,
  });
  expect(Object.fromEntries(by.role.map(({ name, steps }) => [name, steps]))).toMatchObject({
    explorer: 1,
    migrator: 3,
    fixer: 1,
    'security-reviewer': 2,
    'migration-verifier': 2,
  });
  expect(world.show('main', 'src/billing/discount.js')).toContain('Math.floor');
  expect(world.show('main', 'test/billing.test.js')).toContain('750');

  await gates.getByRole('link', { name: /G2 Design/ }).click();
  await expect(page.getByText('From an earlier run')).toBeVisible();
  await expect(page.getByText('The layered proposal')).toBeVisible();
  await page.screenshot({ path: info.outputPath('inherited.png'), fullPage: true });
  await page.getByRole('tab', { name: 'Transcript' }).click();
  await expect(page.getByText('design-picker: sample')).toBeVisible();
});

test('features grows an app from one paragraph', async ({ page, dashboard }) => {
  const { world } = await openProject(page, dashboard, 'features');
  await page.getByLabel('Kind of work').selectOption('Grow an app');
  await page.getByLabel('Or paste it').fill('A page on which a person counts things.');
  await page.getByRole('button', { name: 'Start run' }).click();
  await openGate(page, /Review/);
  await expect(page.getByText('sh init.sh').first()).toBeVisible();
  await approve(page);
  await deliver(page);
  expect(JSON.parse(world.show('main', 'feature_list.json')).map(({ passes }) => passes)).toEqual([
    true,
    true,
  ]);
});

test('task answers a question, makes a change, and leaves memory and insights', async ({
  page,
  dashboard,
}, info) => {
  const { world, home } = await openProject(page, dashboard, 'task');
  async function ask(request) {
    await page.goto(home);
    await page.getByLabel('Describe the work').fill(request);
    await page.getByRole('button', { name: 'Start run' }).click();
  }
  await ask('Where is the greeting made?');
  await expect(page.getByRole('article', { name: 'Answer' })).toContainText(
    'src/greet.js:1  exports.greet',
  );
  await page.screenshot({ path: info.outputPath('answer.png'), fullPage: true });
  const request = 'Add a farewell and a welcome back.';
  const { url } = await world.harness('ask', request, '--workflow', 'task', '--no-wait');
  await page.goto(url);
  await deliver(page);
  // The two subtasks take turns at the file, in either order.
  expect(
    world
      .show('main', 'src/greet.js')
      .match(/Hello|Goodbye|Welcome back/g)
      .sort(),
  ).toEqual(['Goodbye', 'Hello', 'Welcome back']);

  await page.goto(`${home}/memory`);
  const fact = page.getByRole('listitem').filter({ hasText: 'Every greeting lives' });
  await expect(fact).toContainText('Noted by an agent · Add a farewell');
  await fact.getByRole('button', { name: 'Pin' }).click();
  await expect(fact.getByRole('button', { name: 'Pin' })).toHaveAttribute('aria-pressed', 'true');
  await fact.getByRole('button', { name: 'Edit' }).click();
  await page.getByLabel('What agents should know').fill('Every greeting lives in <b>one</b> file.');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(fact).toContainText('<b>one</b>');
  await expectSound(page);
  await page.screenshot({ path: info.outputPath('memory.png'), fullPage: true });
  await fact.getByRole('button', { name: 'Delete' }).click();
  await expect(fact).toHaveCount(0);
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(fact).toContainText('Noted by an agent · Add a farewell');
  await expect(fact.getByRole('button', { name: 'Pin' })).toHaveAttribute('aria-pressed', 'true');

  await page.getByRole('link', { name: 'Insights' }).click();
  await expect(page.getByRole('row', { name: /^editor/ }).getByRole('cell')).toHaveText([
    '50%',
    '–',
    '1.5',
    /s/,
  ]);
  await expectSound(page);
  await page.screenshot({ path: info.outputPath('insights.png'), fullPage: true });
  await page.getByRole('radio', { name: 'Prompt version' }).click();
  await expect(page.getByRole('rowheader', { name: /^editor [0-9a-f]{7}/ })).toBeVisible();
});
