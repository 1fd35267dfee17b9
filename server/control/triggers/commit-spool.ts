import fs from 'node:fs/promises';
import path from 'node:path';
import type { Control } from '../core/control';
import { queueEvent } from './inbox';

const NOTE = /^(\w+)\.(post-commit|post-merge)\.([0-9a-f]{40,64})$/;

/**
 * Takes in the notes that git hooks have left. Of those older than `since`, only the newest of each
 * kind is made up for.
 */
export async function collectCommits(
  { db, home, signals }: Control,
  since: number,
): Promise<undefined> {
  const names = (await fs.readdir(home.commits)).filter((name) => NOTE.test(name));
  const notes = await Promise.all(
    names.map(async (name) => ({
      name,
      at: (await fs.stat(path.join(home.commits, name))).mtimeMs,
    })),
  );
  const kindOf = (name: string): string => name.slice(0, name.lastIndexOf('.'));
  const newest = new Map(notes.sort((a, b) => a.at - b.at).map(({ name }) => [kindOf(name), name]));
  for (const { name, at } of notes) {
    const [, projectId = '', event, commit] = NOTE.exec(name) ?? [];
    const file = path.join(home.commits, name);
    if (
      (at >= since || newest.get(kindOf(name)) === name) &&
      (await db.project.count({ where: { id: projectId } })) > 0
    ) {
      const [branch, base] = (await fs.readFile(file, 'utf8')).split('\n');
      const base_commit = /^[0-9a-f]{40,64}$/.exec(base ?? '')?.[0];
      await queueEvent(db, {
        projectId,
        workflow: '',
        key: `${event} ${commit}`,
        event: { type: 'git', event, commit, base_commit, branch },
      });
      signals.send('queuedEvents');
    }
    await fs.rm(file);
  }
  return undefined;
}
