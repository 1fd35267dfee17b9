import fs from 'node:fs';
import { expect, test } from 'vitest';
import { inProcess, story } from '../support/in-process';
import { blockedBecause, commitFiles } from '../support/repositories';

test('a missing package manager is named, and the run goes on once it is installed', async () => {
  const world = await inProcess({ stories: [story('A')], env: { HARNESS_SANDBOX: 'off' } });
  // The machine's own Yarn, if it has one, is out of reach.
  const setup = `PATH=${world.root}/bin yarn install`;
  const config = JSON.parse(world.show('main', '.harness/config.yaml'));
  commitFiles(world, { '.harness/config.yaml': JSON.stringify({ ...config, setup }) });
  const blocked = await world.run();
  expect(blockedBecause(blocked)).toMatch(/uses yarn[^]*--global yarn[^]*harness resume/);

  fs.chmodSync(world.write('../bin/yarn', '#!/bin/sh\n'), 0o755);
  await world.api.runs.resume.mutate({ runId: blocked.id });
  expect(await world.finish(blocked.id)).toMatchObject({ status: 'done' });
});
