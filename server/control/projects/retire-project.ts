import path from 'node:path';
import type { StoredFile } from '../../store/blobs';
import { removeAll } from '../../system/files';
import { removeProjectFolders } from '../../system/project-folders';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import { closeAppsOf } from '../core/open-app';
import { getProject } from './projects';

async function requireIdle(control: Control, projectId: string): Promise<void> {
  await getProject(control, projectId);
  const busy = await control.db.run.findFirst({
    where: {
      projectId,
      OR: [
        { status: 'running', trial: false },
        { attempts: { some: { status: { not: 'ended' } } } },
      ],
    },
    select: { title: true },
  });
  if (busy) {
    throw new Refusal(
      say(
        `"${busy.title}" is still running. Pause or cancel it, and try again.`,
        `“${busy.title}”仍在运行。请先暂停或取消，然后重试。`,
      ),
      'conflict',
    );
  }
}

/** An archived project keeps everything, starts no run, and asks for nobody's attention. */
export async function setArchived(
  control: Control,
  projectId: string,
  archived: boolean,
): Promise<void> {
  if (archived) {
    await closeAppsOf(control, projectId);
    await requireIdle(control, projectId);
  }
  await control.db.project.update({ where: { id: projectId }, data: { archived } });
  control.signals.send('runs');
}

async function blobsOf({ db }: Control, projectId: string | { not: string }): Promise<Set<string>> {
  const [artifacts, runs] = await Promise.all([
    db.artifact.findMany({ where: { run: { projectId } }, select: { hash: true } }),
    db.run.findMany({ where: { projectId }, select: { documents: true } }),
  ]);
  return new Set(
    [...artifacts, ...runs.flatMap(({ documents }) => documents as unknown as StoredFile[])].map(
      ({ hash }) => hash,
    ),
  );
}

/**
 * Removes what the harness holds for a project. The repository itself stays, even one that the
 * harness made.
 */
export async function deleteProject(control: Control, projectId: string): Promise<void> {
  const { db, blobs, logs, home } = control;
  await closeAppsOf(control, projectId);
  const files = await control.writing.runExclusive(async () => {
    await requireIdle(control, projectId);
    const [own, shared] = await Promise.all([
      blobsOf(control, projectId),
      blobsOf(control, { not: projectId }),
    ]);
    const attempts = await db.attempt.findMany({
      where: { run: { projectId } },
      select: { id: true },
    });
    const runs = await db.run.findMany({ where: { projectId }, select: { id: true } });
    await db.project.delete({ where: { id: projectId } });
    for (const [id, run] of control.liveRuns) {
      if (run.projectId === projectId) control.liveRuns.delete(id);
    }
    return [
      ...[...own].filter((hash) => !shared.has(hash)).map((hash) => blobs.fileOf(hash)),
      ...attempts.map(({ id }) => logs.folderOf(id)),
      ...runs.map(({ id }) => path.join(home.conversations, id)),
    ];
  });
  control.signals.send('runs', 'access');
  await removeProjectFolders(home, projectId);
  for (const file of [...files, control.repositoryOf(projectId).gitDir]) await removeAll(file);
}
