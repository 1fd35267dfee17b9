import fs from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { tryGit } from '../../git/git';
import { isGitUrl } from '../../git/origin';
import { fileSchema } from '../../model/protocol/job';
import { configSchema } from '../../model/settings/settings';
import { ifMissing, removeAll } from '../../system/files';
import { newId } from '../../system/tokens';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import { createRepository } from './new-repository';
import { addProject } from './projects';

export const evalProjectSchema = z.object({
  name: z.string(),
  repository: z.string(),
  commit: z
    .string()
    .regex(/^\w[\w./-]*$/)
    .optional(),
  files: z.record(fileSchema.shape.name, z.string()),
  config: configSchema,
});

/**
 * A project on a copy of a case's repository, with no remote, so that nothing can reach the
 * original.
 */
export async function addEvalProject(
  control: Control,
  { name, repository, commit, files, config }: z.infer<typeof evalProjectSchema>,
): Promise<{ id: string; location: string }> {
  const location = path.join(control.home.projects, `eval-${newId()}`);
  const fill = async (): Promise<void> => {
    if (!isGitUrl(repository) && !(await fs.stat(path.join(repository, '.git')).catch(ifMissing))) {
      return fs.cp(repository, location, { recursive: true, verbatimSymlinks: true });
    }
    const copy = `${location}-source`;
    for (const args of [
      ['clone', '--quiet', '--no-checkout', '--', repository, copy],
      ['-C', copy, `--work-tree=${location}`, 'checkout', commit ?? 'HEAD', '--', '.'],
    ]) {
      const { code, stderr } = await tryGit(args);
      if (code !== 0) {
        throw new Refusal(
          say(`${repository} cannot be copied: ${stderr}`, `无法复制 ${repository}：${stderr}`),
        );
      }
    }
    await removeAll(copy);
  };
  await createRepository(location, files, 'main', fill);
  return {
    id: (
      await addProject(control, { source: 'existing', location, name: name.slice(0, 120), config })
    ).id,
    location,
  };
}
