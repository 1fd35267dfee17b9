import fs from 'node:fs/promises';
import path from 'node:path';
import type { Skill } from '../../model/definitions/skill';
import { removeAll, writeWithFolders } from '../../system/files';
import type { Workspace } from '../workspace/workspace';

export async function writeScripts(folder: string, files: Record<string, string>): Promise<void> {
  for (const [name, text] of Object.entries(files)) {
    await writeWithFolders(path.join(folder, name), text);
    await fs.chmod(path.join(folder, name), 0o755);
  }
}

/** Writes the skill's files as they were frozen with the run, over whatever an agent left there. */
export async function writeSkillFolder(
  { files = {} }: Skill,
  workspace: Workspace,
): Promise<string> {
  const folder = path.join(workspace.scratch, 'skill');
  await removeAll(folder);
  await fs.mkdir(folder);
  await writeScripts(folder, files);
  return folder;
}
