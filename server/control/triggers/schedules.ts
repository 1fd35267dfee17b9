import type { Library } from '../../definitions/library';
import { checkTriggers, nextStart, scheduleName } from '../../definitions/triggers';
import { fetchRevision } from '../../git/fetch-revision';
import { type CronTrigger, triggersOf } from '../../model/definitions/trigger';
import { type Project, json } from '../../store/database';
import type { Control } from '../core/control';
import { committedLibrary } from '../projects/survey';
import { queueEvent } from './inbox';
import { listeningWorkflows } from './start-triggered';

const REREAD_MS = { local: 60_000, remote: 900_000 };
const REF = 'refs/scheduled';

function schedulesIn(library: Library) {
  const sound = listeningWorkflows(library, []).filter(
    ([, definition]) => [...checkTriggers(definition)].length === 0,
  );
  return sound.flatMap(([workflow, definition]) =>
    triggersOf(definition).flatMap((trigger) =>
      trigger.type === 'cron' ? [{ workflow, name: scheduleName(trigger), trigger }] : [],
    ),
  );
}

/**
 * The next start of each schedule on the base branch, soonest first. If those on record differ, the
 * reader is woken.
 */
export async function nextStarts(
  control: Control,
  projectId: string,
  library: Library,
): Promise<{ workflow: string; at?: number }[]> {
  const recorded = await control.db.schedule.findMany({ where: { projectId } });
  const starts = schedulesIn(library).map(({ workflow, name, trigger }) => {
    const known = recorded.find((each) => each.workflow === workflow && each.name === name);
    return {
      workflow,
      isKnown: known !== undefined,
      at: known?.dueAt.getTime() ?? nextStart(trigger, Date.now()),
    };
  });
  if (starts.length !== recorded.length || starts.some(({ isKnown }) => !isKnown)) {
    control.staleSchedules.add(projectId);
    control.signals.send('definitions');
  }
  return starts.sort((a, b) => (a.at ?? Infinity) - (b.at ?? Infinity));
}

/**
 * Brings the project's schedules in line with the definitions on its base branch. One that is known
 * keeps its time.
 */
async function noteSchedules(
  { db, signals }: Control,
  projectId: string,
  library: Library,
): Promise<void> {
  const wanted = schedulesIn(library);
  for (const { trigger, ...names } of wanted) {
    const create = {
      projectId,
      ...names,
      trigger: json(trigger),
      dueAt: new Date(nextStart(trigger, Date.now()) ?? 0),
    };
    await db.schedule.upsert({
      where: { projectId_workflow_name: { projectId, ...names } },
      create,
      update: {},
      select: { name: true },
    });
  }
  await db.schedule.deleteMany({
    where: { projectId, NOT: wanted.map(({ workflow, name }) => ({ workflow, name })) },
  });
  signals.send('schedules');
}

async function reread(control: Control, project: Project): Promise<void> {
  const repository = control.repositoryOf(project.id);
  const fetched = await fetchRevision(
    repository,
    project.location,
    `refs/heads/${project.baseBranch}`,
    REF,
  );
  if (fetched.kind === 'done') {
    await noteSchedules(control, project.id, await committedLibrary(control, project, REF));
  }
}

/**
 * Gives the work of looking at each project's base branch from time to time. A slow remote holds
 * nothing else up.
 */
export function scheduleReader(control: Control): () => Promise<undefined> {
  const nextRead = new Map<string, number>();
  return async () => {
    for (const project of await control.db.project.findMany({ where: { archived: false } })) {
      const readAt = nextRead.get(project.id) ?? 0;
      const isBeingRead = readAt === Infinity;
      if (isBeingRead || (!control.staleSchedules.delete(project.id) && readAt > Date.now())) {
        continue;
      }
      nextRead.set(project.id, Infinity);
      // What is wrong with a project is shown on its workflows page.
      void reread(control, project)
        .catch(() => undefined)
        .finally(() => nextRead.set(project.id, Date.now() + REREAD_MS[project.kind]));
    }
    return undefined;
  };
}

/** However many starts were missed, one is made up for. Gives the time of the next. */
export async function fireSchedules({ db, signals }: Control): Promise<number | undefined> {
  const now = Date.now();
  const active = { project: { archived: false } };
  for (const { trigger, dueAt, ...where } of await db.schedule.findMany({
    where: { ...active, dueAt: { lte: new Date(now) } },
  })) {
    const next = nextStart(trigger as CronTrigger, now);
    await db.$transaction(async (tx) => {
      await (next
        ? tx.schedule.updateMany({ where, data: { dueAt: new Date(next) } })
        : tx.schedule.deleteMany({ where }));
      await queueEvent(tx, {
        projectId: where.projectId,
        workflow: where.workflow,
        key: `${dueAt.toISOString()} ${where.name}`,
        event: { type: 'cron', event: where.name },
      });
    });
    signals.send('queuedEvents');
  }
  return (
    await db.schedule.aggregate({ where: active, _min: { dueAt: true } })
  )._min.dueAt?.getTime();
}
