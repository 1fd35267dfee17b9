import { refuseForForge } from '../../forges';
import type { Feedback } from '../../forges/forge';
import { fetchCommit } from '../../git/fetch-revision';
import { storyForFeedback } from '../../stories/feedback-story';
import { pluck } from '../../text/expressions/references';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Actor, Control } from '../core/control';
import { loadRun } from '../core/live-run';
import { fetchTip, unreachable } from '../projects/origin-tip';
import { getProject } from '../projects/projects';
import { survey } from '../projects/survey';
import { newRunSchema, startRun } from '../runs/start-run';
import { connectForge } from './connect';
import { stackOf } from './stack';

/** Each of the run's open pull requests, from the lowest up, with the feedback that is new. */
async function readPullRequests(control: Control, runId: string) {
  const run = await loadRun(control, runId);
  const { projectId } = run;
  const project = await getProject(control, projectId);
  const { client, location } = await connectForge(control, project);
  const branches = new Set([...stackOf(run).map(({ branch }) => branch), run.branch]);
  const open = [];
  for (const branch of branches) {
    const pull = await client.openPullRequest(branch).catch(refuseForForge);
    if (!pull) continue;
    const runs = await control.db.run.findMany({
      where: { projectId, branch, status: { not: 'cancelled' } },
      select: { id: true, status: true, input: true },
    });
    const taken = new Set(pluck(runs, ['input', 'stories', 'id']) as string[]);
    const all = await client.feedback(pull).catch(refuseForForge);
    const feedback = all.filter(({ id }) => !taken.has(id));
    open.push({ branch, pull, feedback, unfinished: runs.find(({ status }) => status !== 'done') });
  }
  if (open.length === 0) {
    throw new Refusal(
      say(`${run.branch} has no open pull request.`, `${run.branch} 没有未关闭的拉取请求。`),
    );
  }
  return { project, location, open };
}

/**
 * What reviewers and CI want changed in the run's pull requests, less what a follow-up has taken on.
 */
export async function openFeedback(control: Control, runId: string): Promise<Feedback[]> {
  const { open } = await readPullRequests(control, runId);
  return open.flatMap(({ pull, feedback }) =>
    feedback.map((each) =>
      open.length > 1 ? { ...each, title: `#${pull.number} ${each.title}` } : each,
    ),
  );
}

/**
 * Starts a run with a story for each chosen piece of feedback. It builds on the pull request's
 * branch, and delivers to it.
 */
export async function followUp(
  control: Control,
  actor: Actor,
  { runId, ids }: { runId: string; ids?: string[] },
): Promise<{ id: string }> {
  const { project, location, open } = await readPullRequests(control, runId);
  const isChosen = ({ id }: Feedback): boolean => ids?.includes(id) ?? true;
  const [lowest, ...above] = open.filter(({ feedback }) => feedback.some(isChosen));
  if (!lowest) {
    throw new Refusal(
      say(
        'There is no new review comment or failed check to follow up.',
        '没有新的评审意见或失败的检查需要跟进。',
      ),
    );
  }
  const { branch, pull, feedback, unfinished } = lowest;
  if (ids && above.length > 0) {
    throw new Refusal(
      say(
        `A follow-up mends one pull request. Begin with the feedback on #${pull.number}.`,
        `一次跟进只处理一个拉取请求。请先处理 #${pull.number} 的反馈。`,
      ),
    );
  }
  if (unfinished) {
    throw new Refusal(
      say(
        `Run ${unfinished.id} is still at work on this pull request. Let it finish, or cancel it.`,
        `运行 ${unfinished.id} 仍在处理此拉取请求。请等待其完成或将其取消。`,
      ),
      'conflict',
    );
  }
  const userStories = feedback.filter(isChosen).map(storyForFeedback);
  const fetched = await fetchCommit(control.repositoryOf(project.id), location, pull.head, {
    withLfs: true,
  });
  if (fetched.kind === 'refused') throw unreachable(location, fetched.reason);

  const found = await survey(control, project, { committed: true });
  // In a stack that is the branch below. The settings still come from the project's own.
  const isOnUsualBase = pull.base === found.origin.baseBranch;
  const baseTip = isOnUsualBase ? undefined : await fetchTip(control, project, pull.base);
  const origin = {
    ...found.origin,
    ...(baseTip && { baseBranch: pull.base }),
    startCommit: pull.head,
    baseCommit: baseTip ?? found.origin.startCommit,
    blank: false,
  };
  const document = {
    name: 'prd.json',
    base64: Buffer.from(
      JSON.stringify({ project: `Follow-up to #${pull.number}`, userStories }),
    ).toString('base64'),
  };
  const surveyed = {
    ...found,
    origin,
    settings: {
      ...found.settings,
      delivery: 'pull_request' as const,
      pull_requests: 'one' as const,
      draft_pull_request: false,
    },
  };
  return startRun(control, actor, newRunSchema.parse({ projectId: project.id, document }), {
    surveyed,
    row: { branch },
  });
}
