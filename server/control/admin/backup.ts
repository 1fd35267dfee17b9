import fs from 'node:fs/promises';
import path from 'node:path';
import { halt } from '../../engine/commands/steering';
import { MANIFEST, copyDataFiles, copyProjects } from '../../store/backup-files';
import { requireWholeBackup } from '../../store/damage';
import { migrate } from '../../store/migrate';
import { ifMissing, isWithin, removeAll, writeDurably } from '../../system/files';
import { type Home, homeAt } from '../../system/home';
import { packageVersion } from '../../system/package-root';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Actor, Control } from '../core/control';
import { endAttempt } from '../dispatch/end-attempt';
import { changeRun } from '../runs/change-run';
import { haltOf } from '../runs/steering';
import { isOvertaken } from './delivered-since';
import { upgradeRuns } from './upgrade-runs';

const inBackups = ({ home }: Control, label: string): string =>
  path.join(home.backups, `${new Date().toISOString().replace(/[:.]/g, '-')}${label}`);

/**
 * The database is copied first: every file that it names exists by then, and none is ever changed.
 */
export async function backUp(
  control: Control,
  folder = inBackups(control, ''),
): Promise<{ folder: string }> {
  const { home, copies } = control;
  const found = await fs.stat(folder).catch(ifMissing);
  if (
    (found && (!found.isDirectory() || (await fs.readdir(folder)).length > 0)) ||
    (isWithin(home.root, folder) && !isWithin(home.backups, folder))
  ) {
    throw new Refusal(
      say(
        `A backup needs a new or empty folder outside ${home.root}, and ${folder} is not one.`,
        `备份需要 ${home.root} 之外的新文件夹或空文件夹，${folder} 不符合。`,
      ),
    );
  }
  await fs.mkdir(folder, { recursive: true });
  await fs.chmod(folder, 0o700);
  await copies.copyTo(homeAt(folder).database);
  await copyDataFiles(home, home.root, folder);
  await copyProjects(home, homeAt(folder));
  await writeDurably(
    path.join(folder, MANIFEST),
    JSON.stringify({ version: packageVersion(), at: new Date() }),
  );
  return { folder };
}

/**
 * The world has moved on since the backup, so its unfinished runs wait for a person before they do
 * anything again.
 */
async function pauseUnfinished(control: Control, by: string): Promise<string[]> {
  const runs = await control.db.run.findMany({
    where: { status: { notIn: ['done', 'cancelled'] } },
    select: { id: true },
  });
  for (const { id } of runs) {
    await changeRun(control, id, (run) =>
      haltOf(run) ? {} : { change: halt(run.snapshot.state, { kind: 'paused', by }) },
    );
  }
  const reason = say('A backup was restored before it finished.', '在它完成之前恢复了备份。');
  for (const attempt of await control.db.attempt.findMany({
    where: { status: { not: 'ended' } },
    select: { id: true, runId: true, path: true },
  })) {
    await endAttempt(control, attempt, { outcome: { kind: 'error', error: 'lost', reason } });
  }
  return runs.map(({ id }) => id);
}

/** Ends the runs whose work went out after the backup: going on would deliver it a second time. */
async function closeDelivered(
  control: Control,
  by: string,
  unfinished: string[],
  done: Set<string>,
): Promise<string[]> {
  const delivered: string[] = [];
  for (const id of unfinished) {
    if (!done.has(id) && !(await isOvertaken(control, id))) continue;
    await changeRun(control, id, ({ snapshot }) => ({
      change: halt(snapshot.state, { kind: 'cancelled', by }),
    }));
    delivered.push(id);
  }
  return delivered;
}

/** The data folder may now be elsewhere, and with it the repositories that it holds. */
async function restoreProjects({ db, home }: Control, backup: Home): Promise<void> {
  const names = await copyProjects(backup, home);
  for (const { id, location } of await db.project.findMany({ where: { kind: 'local' } })) {
    const name = names.find((each) => location.endsWith(path.join(path.sep, 'projects', each)));
    if (name === undefined) continue;
    const here = await fs.realpath(path.join(home.projects, name));
    await db.project.update({ where: { id }, data: { location: here } });
  }
}

/** What it replaces is backed up first, to `previous`. */
export async function restore(
  control: Control,
  actor: Actor,
  folder: string,
): Promise<{ previous: string; paused: string[]; delivered: string[]; needsRestart: boolean }> {
  const { home, copies } = control;
  requireWholeBackup(homeAt(folder));
  await fs.mkdir(home.backups, { recursive: true, mode: 0o700 });
  const staging = await fs.mkdtemp(path.join(home.backups, 'restoring-'));
  control.restoring = true;
  try {
    const { database } = homeAt(staging);
    await fs.copyFile(homeAt(folder).database, database);
    migrate(database);
    const previous = await backUp(control, inBackups(control, '-before-restore'));
    const replaced = await copyDataFiles(home, folder, home.root);
    const done = await control.db.run.findMany({ where: { status: 'done' }, select: { id: true } });
    await control.writing.runExclusive(async () => {
      await copies.replaceFrom(database);
      control.liveRuns.clear();
      await upgradeRuns(control);
      control.liveRuns.clear();
    });
    await restoreProjects(control, homeAt(folder));
    control.liveRuns.clear();
    const unfinished = await pauseUnfinished(control, actor.name);
    const doneIds = new Set(done.map(({ id }) => id));
    const delivered = await closeDelivered(control, actor.name, unfinished, doneIds);
    return {
      previous: previous.folder,
      paused: unfinished.filter((id) => !delivered.includes(id)),
      delivered,
      needsRestart: replaced.length > 0,
    };
  } finally {
    control.restoring = false;
    control.signals.send('runs');
    await removeAll(staging);
  }
}
