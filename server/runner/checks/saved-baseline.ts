import { hash } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { type Baseline, hasSlowChecks } from '../../model/run/baseline';
import { readIfThere, writeWithFolders } from '../../system/files';
import { parseObject } from '../audit/check-parts';
import type { Attempt } from '../attempt/context';

/** The machine and the services that the checks use may change, although the code does not. */
const FRESH_MS = 7 * 86_400_000;

const savedSchema = z.object({ key: z.string(), at: z.number(), baseline: z.custom<Baseline>() });

const fileOf = ({ job, machine }: Attempt): string =>
  path.join(machine.home.caches, `${job.projectId}-baseline`, 'green.json');

async function keyOf({ job, repository }: Attempt): Promise<string> {
  const { setup, checks, preview, services } = job.settings;
  const tree = await repository.treeOf(job.origin.startCommit);
  return hash(
    'sha256',
    JSON.stringify([tree, setup, checks, preview, services, job.variables, process.version]),
  );
}

/** What this runner found on the same tree with the same commands, in an earlier run. */
export async function savedBaseline(attempt: Attempt): Promise<Baseline | undefined> {
  const saved = savedSchema.safeParse(parseObject(await readIfThere(fileOf(attempt)))).data;
  const holds = saved && saved.key === (await keyOf(attempt)) && Date.now() - saved.at < FRESH_MS;
  return holds ? saved.baseline : undefined;
}

/** A failure may have had a passing cause, and would then be forgiven in vain, so none is kept. */
export async function saveBaseline(attempt: Attempt, baseline: Baseline): Promise<void> {
  const isGreen =
    baseline.checks.every(({ state }) => state === 'green') && !baseline.notices?.length;
  if (!isGreen || !hasSlowChecks(baseline)) {
    return fs.rm(fileOf(attempt), { force: true });
  }
  const saved = { key: await keyOf(attempt), at: Date.now(), baseline };
  await writeWithFolders(fileOf(attempt), JSON.stringify(saved));
}
