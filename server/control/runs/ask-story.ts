import { nodesOf } from '../../engine/state';
import { skillNamed } from '../../model/definitions/definitions';
import { storySchema } from '../../model/definitions/story';
import type { Task } from '../../model/protocol/job';
import { PROMPT_ARTIFACT } from '../../model/run/artifacts';
import type { RunEvent } from '../../model/run/event';
import { isWithin } from '../../model/run/step-path';
import type { Turn } from '../../model/run/turn';
import type { StoredFile } from '../../store/blobs';
import { json } from '../../store/database';
import { describeStory } from '../../stories/story';
import { asText } from '../../text/expressions/references';
import { say } from '../../text/message';
import type { Actor, Control } from '../core/control';
import { type LiveRun, loadRun } from '../core/live-run';
import { getProject } from '../projects/projects';
import { survey } from '../projects/survey';
import { newRunSchema, startRun } from './start-run';
import { type Target, conflict, stepStateAt } from './steering';

const EXPLAINER = 'explainer';
const WORKFLOW = {
  name: 'explain.yaml',
  text: JSON.stringify({
    name: 'explain',
    steps: [{ id: 'explain', skill: EXPLAINER, params: { question: '${input.question}' } }],
  }),
};

/** The last attempt of the step that is named, or else of the step that wrote the code. */
async function attemptToAsk({ db }: Control, run: LiveRun, path: string, step?: string) {
  const all = await db.attempt.findMany({
    where: { runId: run.id, pool: 'agent', ending: { in: ['passed', 'failed', 'asked'] } },
    orderBy: { createdAt: 'asc' },
    select: { id: true, path: true, skill: true, agent: true, model: true },
  });
  const own = all.filter((each) => isWithin(each.path, path) && (!step || each.path === step));
  const wrote = ({ skill }: { skill: string }): boolean =>
    skillNamed(run.snapshot.definitions, skill).effect === 'write';
  const attempt = own.findLast(wrote) ?? own.at(-1);
  if (!attempt) {
    throw conflict(
      say(
        `No agent has finished any work on ${step ?? path} yet, so there is none to ask.`,
        `还没有智能体完成过 ${step ?? path} 的工作，暂时无法提问。`,
      ),
    );
  }
  const { task } = await db.attempt.findUniqueOrThrow({ where: { id: attempt.id } });
  return { ...attempt, task: task as unknown as Task };
}

/** The story's code, as far as git still has it. */
async function codeOf(control: Control, { projectId, snapshot }: LiveRun, path: string) {
  const repository = control.repositoryOf(projectId);
  const { code } = nodesOf(snapshot.state).item(path);
  if (!code || !(await repository.resolve(code.head))) return undefined;
  return { head: code.head, diff: await repository.diff(code.base, code.head) };
}

/** The PRD, the story, its diff, and the newest version of each of its artifacts. */
async function documentsOf(control: Control, run: LiveRun, path: string, diff?: string) {
  const artifacts = await control.db.artifact.findMany({
    where: { runId: run.id, usable: true, OR: [{ group: path }, { path }] },
    orderBy: { id: 'asc' },
    select: { name: true, hash: true, size: true },
  });
  const value = stepStateAt(run, path).item?.value;
  const story = storySchema.safeParse(value).data;
  const texts = { 'story.md': story ? describeStory(story) : asText(value), 'story.diff': diff };
  const written = await Array.fromAsync(
    Object.entries(texts).filter(([, text]) => text),
    ([name, text = '']) => control.blobs.put(name, Buffer.from(text)),
  );
  const files: StoredFile[] = [...run.documents, ...artifacts, ...written];
  const newest = new Map(files.map((file) => [file.name, file]));
  newest.delete(PROMPT_ARTIFACT);
  return [...newest.values()];
}

/**
 * Has a question about a story answered by a run of its own, which is in no list and has no branch.
 * So it works after the story's run has ended, and can change nothing in it.
 */
export async function askStory(
  control: Control,
  actor: Actor,
  { runId, path, text, step }: Target & { text: string; step?: string },
  earlier: Turn[],
): Promise<void> {
  const run = await loadRun(control, runId);
  const { projectId } = run;
  const attempt = await attemptToAsk(control, run, path, step);
  const code = await codeOf(control, run, path);
  const surveyed = await survey(control, await getProject(control, projectId));
  const { id: attemptId, skill, task } = attempt;
  const about = { runId, attemptId, path: attempt.path, skill, model: task.model };
  const agent = surveyed.library.names('agents').find((name) => name === attempt.agent);
  const role = agent ? { agent, model: attempt.model ?? undefined } : {};
  const head = code?.head ?? surveyed.origin.startCommit;
  const documents = json(await documentsOf(control, run, path, code?.diff));
  const row = { head, publishedHead: head, documents };
  const request = { projectId, workflowFile: WORKFLOW, params: { question: text } };
  const { id } = await startRun(
    control,
    actor,
    newRunSchema.parse({ ...request, withoutChecks: true }),
    {
      surveyed: { ...surveyed, origin: { ...surveyed.origin, about, earlier } },
      trial: { roles: { [EXPLAINER]: role }, notify: {} },
      row,
    },
  );
  const event: RunEvent = { type: 'storyAsked', path, by: actor.name, text, answeredIn: id };
  await control.db.event.create({ data: { runId, path, data: json(event) } });
  control.signals.send('runs', `run:${runId}`);
}
