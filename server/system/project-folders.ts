import path from 'node:path';
import { namesIn, removeAll } from './files';
import type { Home } from './home';

/** A runner's workspaces and caches are named by their project, and then by their kind. */
export async function removeProjectFolders(home: Home, projectId: string): Promise<void> {
  for (const parent of [home.workspaces, home.caches]) {
    for (const name of await namesIn(parent)) {
      if (name.startsWith(`${projectId}-`)) await removeAll(path.join(parent, name));
    }
  }
}
