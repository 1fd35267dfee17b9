import fs from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { readYaml } from '../../definitions/yaml-file';
import { listFiles, readIfThere } from '../../system/files';
import { packageFile } from '../../system/package-root';
import { NO_BROWSER, findBrowser } from '../../system/programs';
import { newId } from '../../system/tokens';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Actor, Control } from '../core/control';
import { createRepository } from '../projects/new-repository';
import { addProject } from '../projects/projects';
import { newRunSchema, startRun } from './start-run';

const sampleSchema = z.strictObject({
  title: z.string(),
  workflow: z.string(),
  document: z.string().optional(),
  params: z.record(z.string(), z.unknown()).optional(),
  needs_browser: z.boolean().default(false),
});

/**
 * Makes a new repository from a sample's `repo/` folder, and starts its run with the scripted agent
 * that it names.
 */
export async function startSample(
  control: Control,
  actor: Actor,
  name: string,
): Promise<{ projectId: string; runId: string }> {
  const folder = packageFile('server/presets/samples', path.basename(name));
  const text = await readIfThere(path.join(folder, 'sample.yaml'));
  if (text === undefined) {
    throw new Refusal(
      say(`There is no sample "${name}".`, `没有名为“${name}”的示例。`),
      'notFound',
    );
  }
  const { title, workflow, document, params, needs_browser } = readYaml(
    { name, text },
    sampleSchema,
  ).value;
  if (needs_browser && !findBrowser()) throw new Refusal(NO_BROWSER);

  const repo = path.join(folder, 'repo');
  const files = await Promise.all(
    (await listFiles(repo)).map(
      async (file) => [file, await fs.readFile(path.join(repo, file), 'utf8')] as const,
    ),
  );
  const location = await createRepository(
    path.join(control.home.projects, `sample-${newId()}`),
    Object.fromEntries(files),
  );
  const { id: projectId } = await addProject(control, {
    source: 'existing',
    location,
    name: title,
  });
  const upload = document && {
    name: document,
    base64: await fs.readFile(path.join(folder, document), 'base64'),
  };
  const run = await startRun(
    control,
    actor,
    newRunSchema.parse({ projectId, workflow, params, document: upload }),
  );
  return { projectId, runId: run.id };
}
