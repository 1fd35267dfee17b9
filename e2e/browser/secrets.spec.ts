import { startScriptedModel } from '../support/scripted-model';
import { askingToRelease } from '../support/workflows';
import { expect, expectSound, openGate, test } from './fixtures';

const SECRET = 'made-up-release-token';

test('a secret is saved and never shown again, and a person allows one command', async ({
  page,
  ownDashboard,
}) => {
  const model = await startScriptedModel(() => [
    ['Bash', { command: `echo "$RELEASE_TOKEN"; true release '<b>now</b>'` }],
    ['StructuredOutput', { status: 'PASS' }],
  ]);
  const { world, server } = await ownDashboard(askingToRelease(model));
  const { id: projectId } = await server.api.projects.add.mutate({
    source: 'existing',
    location: world.repo,
  });
  await page.goto(`${server.url}/projects/${projectId}/settings`);
  const section = page.getByRole('region', { name: 'Variables and secrets' });
  async function add(name, value) {
    await section.getByLabel('Variable name').fill(name);
    await section.getByLabel('Value').fill(value);
    await section.getByRole('button', { name: 'Add' }).click();
  }

  await add('REGION', 'north');
  await expect(section.getByText('too short to be kept secret')).toBeVisible();
  await section.getByLabel('Kind').selectOption('plain');
  await section.getByRole('button', { name: 'Add' }).click();
  await expect(section.getByRole('listitem')).toHaveText([/REGION.*north/]);
  await expect(section.getByLabel('Value')).toHaveValue('');
  await add('RELEASE_TOKEN', SECRET);
  await expect(section.getByRole('listitem')).toHaveText([/REGION/, /RELEASE_TOKEN•+Secret/]);
  await expectSound(page);
  await section.getByRole('button', { name: 'Remove REGION' }).click();
  await section.getByRole('button', { name: 'Remove for good' }).click();
  await expect(section.getByRole('listitem')).toHaveCount(1);

  const { id: runId } = await server.api.runs.start.mutate({ projectId, workflow: 'ship' });
  await page.goto(`${server.url}/runs/${runId}`);
  await openGate(page, 'An agent asks to run a command');
  await expect(page.locator('pre', { hasText: "true release '<b>now</b>'" })).toBeVisible();
  await page.getByRole('button', { name: 'Allow once' }).click();
  await server.untilRun(runId, ({ status }) => status === 'done');
  expect(model.turns.at(-1).results.at(-1)).toEqual({ failed: false, text: SECRET });
  model.close();
});

test("a forge's token is saved as private, and the form says that agents do not get it", async ({
  page,
  ownDashboard,
}) => {
  const { world, server } = await ownDashboard({});
  const { id: projectId } = await server.api.projects.add.mutate({
    source: 'existing',
    location: world.repo,
  });
  await page.goto(`${server.url}/projects/${projectId}/settings`);
  const section = page.getByRole('region', { name: 'Variables and secrets' });
  await section.getByLabel('Kind').selectOption('plain');
  await section.getByLabel('Variable name').fill('GITEA_TOKEN');
  await expect(section.getByText('Agents and commands do not get it.')).toBeVisible();
  await section.getByLabel('Value').fill(SECRET);
  await section.getByRole('button', { name: 'Add' }).click();
  await expect(section.getByRole('listitem')).toHaveText([/GITEA_TOKEN•+Private/]);
});
