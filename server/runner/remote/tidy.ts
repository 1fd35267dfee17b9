import path from 'node:path';
import { MOST_IDS } from '../../model/protocol/runner';
import type { Api } from '../../system/api-client';
import { namesIn, removeAll } from '../../system/files';
import type { Home } from '../../system/home';
import { removeProjectFolders } from '../../system/project-folders';
import type { Clones } from './clones';

/**
 * Removes the conversations of expired runs, and the code of deleted projects. Only the server knows
 * which those are.
 */
export async function tidy(api: Api, home: Home, clones: Clones): Promise<void> {
  // A project with no clone may belong to a server that shares this data folder.
  const [runIds, projectIds] = await Promise.all([
    namesIn(home.conversations),
    clones.projectIds(),
  ]);
  const over = await api.runner.overAmong.mutate({
    runIds: runIds.slice(0, MOST_IDS),
    projectIds: projectIds.slice(0, MOST_IDS),
  });
  for (const runId of over.runIds) await removeAll(path.join(home.conversations, runId));
  for (const projectId of over.projectIds) {
    await removeProjectFolders(home, projectId);
    await clones.remove(projectId);
  }
}
