import { expect, test } from 'vitest';
import { inProcess } from '../support/in-process';

const NIGHTLY = {
  name: 'nightly',
  trigger: { type: 'cron', schedule: '0 3 * * *' },
  steps: [{ id: 'say', skill: 'shell', params: { command: 'true' } }],
};

test('listing workflows shows the next start, and stores no schedule', async () => {
  const files = { '.harness/tasks/nightly.yaml': JSON.stringify(NIGHTLY) };
  const world = await inProcess({ runner: false, files });
  const { id: projectId } = await world.addProject();

  const { workflows } = await world.api.workflows.list.query({ projectId });

  expect(workflows.find(({ name }) => name === 'nightly').nextStart).toBeGreaterThan(Date.now());
  expect(await world.control.db.schedule.findMany()).toEqual([]);
});
