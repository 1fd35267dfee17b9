import { redo, stop } from '../../engine/commands/steering';
import { nodesOf } from '../../engine/state';
import { type StepState, trailTo } from '../../engine/step-state';
import { pushBranch } from '../../git/origin';
import { skillOf } from '../../model/definitions/definitions';
import { isWithin } from '../../model/run/step-path';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Actor, Control } from '../core/control';
import { type LiveRun, loadRun } from '../core/live-run';
import { fetchTip } from '../projects/origin-tip';
import { type Target, conflict, steer, stopStory, unfinishedItem } from './steering';

/** Longer than an agent takes to stop and have its edits saved. */
const STOP_WITHIN_MS = 20_000;

const writerOf = ({ snapshot }: LiveRun, story: StepState): StepState | undefined =>
  story.children?.find(({ step }) => skillOf(snapshot.definitions, step)?.effect === 'write');

function writtenStory(
  run: LiveRun,
  path: string,
): { story: StepState; writer: StepState; codeGeneration: string } {
  const story = unfinishedItem(run, path);
  const writer = writerOf(run, story);
  if (!writer) {
    throw new Refusal(say(`${path} has no step that writes code.`, `${path} 没有编写代码的步骤。`));
  }
  return { story, writer, codeGeneration: story.item?.codeGeneration ?? '' };
}

async function untilStopped({ signals, db }: Control, { runId, path }: Target): Promise<void> {
  for await (const _ of signals.follow(`run:${runId}`, AbortSignal.timeout(STOP_WITHIN_MS))) {
    const stopping = await db.attempt.findMany({
      where: { runId, status: 'stopping' },
      select: { path: true },
    });
    if (!stopping.some((attempt) => isWithin(attempt.path, path))) return;
  }
}

/** The story's newest work: what an interrupted agent left, or else its last commit. */
async function newestCommit(control: Control, run: LiveRun, path: string): Promise<string> {
  const { writer, codeGeneration } = writtenStory(run, path);
  const { state } = run.snapshot;
  const { head } = state;
  const { code } = nodesOf(state).item(path);
  const { interrupted, byHand } = nodesOf(state).leaf(writer.path);
  if (byHand?.codeGeneration === codeGeneration) return byHand.commit;
  for (const id of interrupted?.codeGeneration === codeGeneration
    ? interrupted.attempts.toReversed()
    : []) {
    const checkpoint = await control.repositoryOf(run.projectId).resolve(`refs/attempts/${id}`);
    if (checkpoint) return checkpoint;
  }
  return code?.codeGeneration === codeGeneration ? code.head : head;
}

/** Stops a story, and puts its work on a branch in the person's repository. */
export async function takeStory(
  control: Control,
  actor: Actor,
  target: Target,
): Promise<{ branch: string }> {
  const { runId, path } = target;
  const before = await loadRun(control, runId);
  writtenStory(before, path);
  const taken = nodesOf(before.snapshot.state).step(path).stopped?.taken;
  if (taken) return { branch: taken.branch };
  await stopStory(control, actor, target);
  await untilStopped(control, target);

  const run = await loadRun(control, runId);
  const { story, codeGeneration } = writtenStory(run, path);
  const commit = await newestCommit(control, run, path);
  // The commit is in the name, so that taking it again never meets the branch of an earlier time.
  const branch = `${run.branch}-${story.item?.id.replace(/[^\p{L}\p{N}_]+/gu, '-').slice(0, 40)}-${commit.slice(0, 7)}`;
  const project = await control.db.project.findUniqueOrThrow({ where: { id: run.projectId } });
  const pushed = await pushBranch(control.repositoryOf(project.id), project, branch, {
    to: commit,
    since: run.origin.startCommit,
  });
  if (pushed.kind === 'refused') {
    throw conflict(
      say(
        `The story is stopped, but git refused to make ${branch}:\n${pushed.reason}`,
        `故事已停止，但 Git 拒绝创建 ${branch}：\n${pushed.reason}`,
      ),
    );
  }
  await steer(control, runId, (now) => ({
    change: stop(
      now.snapshot.state,
      unfinishedItem(now, path),
      { by: actor.name, text: branch },
      { branch, commit, codeGeneration },
    ),
  }));
  return { branch };
}

/** The branch's tip stands in for the coder's work, and goes through everything that follows it. */
export async function handBack(
  control: Control,
  { name: by }: Actor,
  { runId, path }: Target,
): Promise<void> {
  const before = await loadRun(control, runId);
  const taken = nodesOf(before.snapshot.state).step(path).stopped?.taken;
  if (!taken) throw conflict(say(`Nobody has taken ${path}.`, `${path} 并未被人接手。`));
  const { branch } = taken;
  const commit = await fetchTip(
    control,
    await control.db.project.findUniqueOrThrow({ where: { id: before.projectId } }),
    branch,
  );
  if (!commit || !(await control.repositoryOf(before.projectId).isAncestor(taken.commit, commit))) {
    const start = taken.commit.slice(0, 12);
    throw conflict(
      say(
        `${branch} is gone, or no longer holds ${start}. Put your commits on top of that one, on that branch.`,
        `${branch} 已不存在，或不再包含 ${start}。请在该分支上、该提交之后提交你的修改。`,
      ),
    );
  }
  await steer(control, runId, (run) => {
    const { writer, codeGeneration } = writtenStory(run, path);
    if (codeGeneration !== taken.codeGeneration) {
      throw conflict(
        say(
          `What ${path} was built on has been thrown away since. Retry it, or restart it; your commits stay on ${branch}.`,
          `${path} 所依赖的成果已被丢弃。请重试或重新开始；你的提交仍保留在 ${branch}。`,
        ),
      );
    }
    return {
      change: redo(
        run.snapshot.state,
        trailTo(run.decision.steps, writer.path),
        { by },
        { from: taken.commit, commit, by, codeGeneration },
      ),
    };
  });
}
