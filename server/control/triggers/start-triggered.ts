import { freeze } from '../../definitions/freeze';
import type { Library } from '../../definitions/library';
import { startsFor } from '../../definitions/triggers';
import { noting, readYaml } from '../../definitions/yaml-file';
import type { Definitions } from '../../model/definitions/definitions';
import { needsPrd } from '../../model/definitions/needs-prd';
import type { TriggerEvent } from '../../model/definitions/trigger';
import {
  type LeafStep,
  type WrittenWorkflow,
  stepSchema,
  workflowSchema,
} from '../../model/definitions/workflow';
import { json } from '../../store/database';
import { asText, pluck } from '../../text/expressions/references';
import { type Message, say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import { getProject } from '../projects/projects';
import { survey } from '../projects/survey';
import { newRunSchema, startRun } from '../runs/start-run';
import type { NewQueuedEvent } from './inbox';
import { originFor } from './trigger-origin';
import { uploadOf } from './trigger-prd';
import { whyUnheard } from './unheard';

/**
 * By file name. Built-in examples are left out: they listen only once a project has its own copy.
 */
export function listeningWorkflows(
  library: Library,
  faults: Message[],
): [string, WrittenWorkflow][] {
  return library.names('tasks').flatMap((name) => {
    const workflow = library.own.has(`tasks/${name}.yaml`)
      ? noting(faults, () => readYaml(library.task(name), workflowSchema).value)
      : undefined;
    return workflow ? [[name, workflow]] : [];
  });
}

/** Puts a gate on the fork's diff before every step. Making the diff runs none of its code. */
function behindForkGate(definitions: Definitions, library: Library): Definitions {
  const { workflow, skills } = definitions;
  const gate = stepSchema.parse({ id: 'allow-this-fork', skill: 'git-diff', human_review: true });
  const skill = library.skill('git-diff');
  if (skill?.builtin !== 'git-diff') {
    throw new Refusal(
      say(
        'A fork cannot be shown for approval while git-diff is overridden.',
        'git-diff 被覆盖时，无法展示来自 fork 的改动以供审批。',
      ),
    );
  }
  const steps = workflow.steps.map((step) => ({
    ...step,
    depends_on: step.depends_on.length > 0 ? step.depends_on : [gate.id],
  }));
  return {
    ...definitions,
    skills: { ...skills, 'git-diff': skill },
    workflow: { ...workflow, steps: [gate as LeafStep, ...steps] },
  };
}

function titleOf(
  { name }: WrittenWorkflow,
  { pull_request, payload, commit, branch }: TriggerEvent,
): string {
  const subject = pull_request
    ? `#${pull_request} ${asText(pluck(payload, ['pull_request', 'title']))}`
    : commit && `${branch ?? ''} ${commit.slice(0, 8)}`;
  return (subject ? `${name}: ${subject.trim()}` : name).replaceAll('\0', '').slice(0, 200);
}

/** A run of the workflow that has not ended, apart from those that fell due at the same moment. */
async function findUnfinished({ db }: Control, projectId: string, workflow: string, key: string) {
  const runs = await db.run.findMany({
    where: { projectId, workflow, status: { notIn: ['done', 'cancelled', 'blocked'] } },
    select: { id: true, triggerKey: true },
  });
  // A schedule's key starts with the time at which it fell due.
  const [moment = key] = /^.*?\d\dT[\d:.]+Z/.exec(key) ?? [];
  return runs.find(({ triggerKey }) => !triggerKey?.startsWith(moment));
}

/**
 * Starts each workflow that listens for the event, at most once, and says what came of each. Throws
 * if git cannot be read.
 */
export async function startTriggered(
  control: Control,
  { projectId, key, workflow: only, event }: NewQueuedEvent,
): Promise<{ notes: Message[]; faults: Message[] }> {
  const { db } = control;
  const project = await getProject(control, projectId);
  // Never from the folder, where someone's pull request may be checked out.
  const found = await survey(control, project, { committed: true });
  const notes: Message[] = [];
  const faults: Message[] = [];
  const listening = listeningWorkflows(found.library, faults).filter(
    ([name]) => !only || only === name,
  );
  const starts = listening.flatMap(([name, workflow]) =>
    startsFor(workflow, event).map((given, index) => {
      const triggerKey = index === 0 ? `${name} ${key}` : `${name} ${key} ${index}`;
      return { ...given, name, workflow, triggerKey };
    }),
  );
  if (starts.length === 0) notes.push(...whyUnheard(found.library, listening, { only, event }));
  for (const { name, workflow, params, prd, triggerKey } of starts) {
    const earlier = await db.run.findFirst({
      where: { projectId, triggerKey },
      select: { id: true },
    });
    const busy =
      event.type === 'cron' &&
      (await findUnfinished(control, projectId, found.library.runName(name), `${name} ${key}`));
    if (busy && !earlier) {
      notes.push(
        say(
          `${name} was skipped: run ${busy.id} has not ended.`,
          `已跳过 ${name}：运行 ${busy.id} 尚未结束。`,
        ),
      );
      continue;
    }
    const origin = await originFor(control, project, found.origin, event);
    // Its branch appears in the user's repository only once something lands on it.
    const row = {
      trigger: json(event),
      triggerKey,
      publishedHead: origin.startCommit,
    };
    const start = {
      surveyed: { ...found, origin },
      row,
      adapt: (definitions: Definitions) =>
        event.fork ? behindForkGate(definitions, found.library) : definitions,
    };
    const request = () => {
      const definitions = freeze(found.library, found.library.task(name), found.settings);
      const subject = needsPrd(definitions)
        ? { document: uploadOf(prd) }
        : { title: titleOf(workflow, event) };
      return newRunSchema.parse({ projectId, workflow: name, params, ...subject });
    };
    try {
      const actor = { id: event.type, name: event.type, isOwner: false };
      const { id } = earlier ?? (await startRun(control, actor, request(), start));
      notes.push(say(`${name} started as run ${id}.`, `${name} 已作为运行 ${id} 启动。`));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      faults.push(
        say(`${name} could not start: ${error.text.en}`, `${name} 无法启动：${error.text.zh}`),
      );
    }
  }
  return { notes, faults };
}
