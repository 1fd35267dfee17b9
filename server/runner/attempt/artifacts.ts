import { constants } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import type { NamedFile } from '../../model/protocol/job';
import { PROMPT_ARTIFACT } from '../../model/run/artifacts';
import { ifMissing, listFiles } from '../../system/files';
import type { Workspace } from '../workspace/workspace';
import type { Attempt } from './context';

/** The browser's tools leave these beside the screenshots. */
const BROWSER_NOTES = /^screenshots\/(?:page|console)-[\dTZ-]+\.(?:yml|log)$/;
const MAX_FILES = 300;
const MAX_BYTES = 60 * 1024 * 1024;

/** The regular files in the output folder. A link could lead anywhere, so none is followed. */
export async function outputFiles({ output }: Workspace): Promise<string[]> {
  return (await fs.lstat(output).catch(ifMissing))?.isDirectory() ? listFiles(output) : [];
}

export const readOutput = ({ output }: Workspace, name: string): Promise<Buffer> =>
  fs.readFile(path.join(output, name), { flag: constants.O_RDONLY | constants.O_NOFOLLOW });

export async function collectArtifacts(
  { log }: Attempt,
  workspace: Workspace,
): Promise<NamedFile[]> {
  const names = (await outputFiles(workspace)).filter(
    (name) => name !== PROMPT_ARTIFACT && name !== 'result.json' && !BROWSER_NOTES.test(name),
  );
  const artifacts: NamedFile[] = [];
  let room = MAX_BYTES;
  // Reports come before whatever is in folders, so that a flood of screenshots cannot crowd them
  // out.
  for (const name of names.sort((a, b) => Number(a.includes('/')) - Number(b.includes('/')))) {
    const { size } = (await fs.lstat(path.join(workspace.output, name)).catch(ifMissing)) ?? {};
    // Such a name is listed with replacement characters, which name no file.
    if (size === undefined) {
      log.note(`${name} was not kept: it is gone, or its name is not UTF-8.`, true);
      continue;
    }
    if (size > room || artifacts.length >= MAX_FILES) {
      log.note(
        `${name} was not kept: an attempt's artifacts are limited to ${MAX_FILES} files and 60 MB.`,
        true,
      );
      continue;
    }
    room -= size;
    artifacts.push({ name, base64: (await readOutput(workspace, name)).toString('base64') });
  }
  return artifacts;
}
