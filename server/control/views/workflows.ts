import { freeze } from '../../definitions/freeze';
import { noting } from '../../definitions/yaml-file';
import { needsPrd } from '../../model/definitions/needs-prd';
import { triggersOf } from '../../model/definitions/trigger';
import type { Message } from '../../text/message';
import type { Control } from '../core/control';
import { WEBHOOK_SECRET } from '../../model/settings/variable';
import { getProject } from '../projects/projects';
import { committedLibrary, survey } from '../projects/survey';
import { readVariable } from '../projects/variables';
import { nextStarts } from '../triggers/schedules';

const PAST_RUNS = 8;
const RECENT = 20;

function sourceOf(own: string | undefined, onBase: string | undefined) {
  if (own === undefined) return 'builtIn' as const;
  return own === onBase ? ('committed' as const) : ('uncommitted' as const);
}

/** Every workflow of a project, with its steps, triggers, next start and newest runs.  */
export async function listWorkflows(control: Control, projectId: string) {
  const { db } = control;
  const project = await getProject(control, projectId);
  const { library, settings, origin } = await survey(control, project);
  const committed = await committedLibrary(control, project, origin.startCommit);
  const schedules = await nextStarts(control, projectId, committed);

  const workflows = library.names('tasks').map(async (name) => {
    const faults: Message[] = [];
    const definitions = noting(faults, () => freeze(library, library.task(name), settings));
    const {
      name: title = name,
      description,
      inputs = [],
      steps = [],
      trigger,
    } = definitions?.workflow ?? {};
    const runs = await db.run.findMany({
      where: { projectId, workflow: title },
      orderBy: { createdAt: 'desc' },
      take: PAST_RUNS,
      select: { id: true, title: true, status: true, createdBy: true, createdAt: true },
    });
    const [own, onBase] = [library, committed].map((each) =>
      each.own.get(`tasks/${name}.yaml`)?.text.trim(),
    );
    return {
      name,
      description,
      inputs,
      steps,
      fault: faults[0],
      triggers: triggersOf({ trigger }),
      /** Only a committed file's triggers listen. */
      source: sourceOf(own, onBase),
      needsDocument: definitions !== undefined && needsPrd(definitions),
      title: definitions?.workflow.title,
      nextStart: project.archived
        ? undefined
        : schedules.find(({ workflow }) => workflow === name)?.at,
      runs: runs.map((run) => ({ ...run, createdAt: run.createdAt.getTime() })),
    };
  });
  const webhook = {
    url: `${control.url}/api/hooks/${projectId}`,
    hasSecret: Boolean(await readVariable(control, projectId, WEBHOOK_SECRET)),
  };
  return { workflows: await Promise.all(workflows), webhook };
}

/**
 * The newest events that reached the project, with what came of them, and the notifications that
 * have not arrived.
 */
export async function workflowActivity({ db }: Control, projectId: string) {
  const newest = { orderBy: { id: 'desc' as const }, take: RECENT };
  const [queuedEvents, undelivered] = await Promise.all([
    db.queuedEvent.findMany({
      ...newest,
      where: { projectId },
      select: { id: true, label: true, note: true, createdAt: true },
    }),
    db.notification.findMany({
      ...newest,
      where: { run: { projectId }, error: { not: null } },
      select: { id: true, runId: true, channel: true, status: true, error: true, createdAt: true },
    }),
  ]);
  return {
    queuedEvents: queuedEvents.map(({ note, createdAt, ...queuedEvent }) => ({
      ...queuedEvent,
      note: note as Message | null,
      at: createdAt.getTime(),
    })),
    undelivered: undelivered.map(({ createdAt, ...notification }) => ({
      ...notification,
      at: createdAt.getTime(),
    })),
  };
}
