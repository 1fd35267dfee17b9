import fs from 'node:fs';
import { expect, expectSound, test } from './fixtures';

test('with two vendors at hand, Settings suggests one for each role, and saves a fallback', async ({
  page,
  ownDashboard,
}) => {
  const env = { ANTHROPIC_API_KEY: 'sk-ant-made-up', OPENAI_API_KEY: 'sk-made-up' };
  const { world, server } = await ownDashboard({ env, config: { agent: 'claude' } });
  fs.writeFileSync(world.env.HARNESS_CODEX, '#!/bin/sh\necho codex-cli 9.0.0\n', { mode: 0o755 });
  const { id: projectId } = await server.api.projects.add.mutate({
    source: 'existing',
    location: world.repo,
  });
  await page.goto(`${server.url}/projects/${projectId}/settings`);
  const section = page.getByRole('region', { name: 'Agents and models', exact: true });
  await expect(section).toContainText('Codex 9.0.0 is signed in.');
  await expect(section).toContainText('Gemini CLI is not installed.');
  await expectSound(page);

  await section.getByLabel('Model for Validator').fill('opus');
  await section.getByRole('button', { name: 'Use these' }).click();
  await section.getByLabel('Fallback for Coder').selectOption('codex');
  await Promise.all([
    page.waitForResponse('**/projects.update'),
    section.getByRole('button', { name: 'Save' }).click(),
  ]);
  const { settings } = await server.api.projects.setup.query({ projectId });
  expect(settings.roles).toEqual({
    coder: { agent: 'claude', fallback: 'codex' },
    validator: { agent: 'codex' },
  });
});
