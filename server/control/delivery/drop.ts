import { dropItems } from '../../engine/commands/steering';
import { nodesOf } from '../../engine/state';
import { type StepState, descendants } from '../../engine/step-state';
import type { Repository } from '../../git/repository';
import { skillOf } from '../../model/definitions/definitions';
import { EARLY_DELIVERY, childPath } from '../../model/run/step-path';
import { dropMessage } from '../../stories/drops';
import { type StoryView, storyStates, storyView } from '../../stories/progress';
import { say } from '../../text/message';
import type { Actor, Control } from '../core/control';
import { type LiveRun, loadRun } from '../core/live-run';
import { type Target, conflict, steer, stepStateAt } from '../runs/steering';
import { commitsDeliveredEarly } from './delivered-early';
import { requireAgreement, takeOut } from './take-out';

/** `landing` is absent until the story has landed, and if it changed no file. */
type Story = StoryView & { landing?: string };

function landingOf({ snapshot: { definitions, state } }: LiveRun, { path, step }: StepState) {
  const land = step.steps?.find((each) => skillOf(definitions, each)?.effect === 'land');
  const verdict = land && nodesOf(state).leaf(childPath(path, land.id)).result?.verdict;
  const hasChanged = verdict?.kind === 'passed' && verdict.candidate !== verdict.onto;
  return hasChanged ? nodesOf(state).item(path).landed?.commit : undefined;
}

/** Those that the run builds: neither skipped nor done before it began. */
const storiesOf = (run: LiveRun): Story[] =>
  storyStates(run.decision.steps)
    .map((each) => ({ ...storyView(each, run.snapshot.state), landing: landingOf(run, each) }))
    .filter(({ status, commit }) => commit || (status !== 'skipped' && status !== 'done'));

function requireNotDelivering({ id, decision, snapshot }: LiveRun): void {
  for (const { step, path, status } of descendants(decision.steps)) {
    if (skillOf(snapshot.definitions, step)?.effect !== 'deliver') continue;
    if (status === 'running' || (status === 'passed' && path !== EARLY_DELIVERY)) {
      throw conflict(
        say(
          `Run ${id} is delivered, or is being delivered, so nothing can be dropped from it.`,
          `运行 ${id} 已交付或正在交付，无法再撤下故事。`,
        ),
      );
    }
  }
}

async function requireNotDeliveredEarly(control: Control, run: LiveRun, stories: Story[]) {
  const delivered = await commitsDeliveredEarly(control, run);
  for (const { id, landing } of stories) {
    if (landing && delivered?.has(landing)) {
      throw conflict(
        say(
          `${id} was delivered early, so it cannot be dropped. It can be reverted.`,
          `${id} 已提前交付，无法撤下，但可以还原。`,
        ),
      );
    }
  }
}

/** The stories that changed a file, newest landing first. */
async function inLandingOrder(repository: Repository, run: LiveRun, stories: Story[]) {
  const range = [run.snapshot.state.head, `^${run.origin.startCommit}`];
  const history = await repository.git(['rev-list', '--topo-order', ...range]);
  const byLanding = new Map(stories.map((story) => [story.landing, story]));
  return history.split('\n').flatMap((landing) => {
    const story = byLanding.get(landing);
    return story ? [{ id: story.id, commit: landing }] : [];
  });
}

async function planDrop(control: Control, run: LiveRun, path: string) {
  requireNotDelivering(run);
  stepStateAt(run, path);
  const stories = storiesOf(run);
  const chosen = stories.find((story) => story.path === path && story.commit);
  if (!chosen) {
    throw conflict(
      say(
        `${path} is not a story that has landed. One that has not can be skipped.`,
        `${path} 不是已合入的故事。尚未合入的故事可以跳过。`,
      ),
    );
  }
  const repository = control.repositoryOf(run.projectId);
  const { ids, tree } = await takeOut(repository, {
    id: chosen.id,
    from: run.snapshot.state.head,
    stories,
    commits: await inLandingOrder(repository, run, stories),
    author: run.origin.author,
  });
  const dropped = stories.filter(({ id }) => ids.has(id));
  await requireNotDeliveredEarly(control, run, dropped);
  return { chosen, dropped, tree };
}

/** The other stories that would go if this one were dropped. */
export async function droppedWith(control: Control, { runId, path }: Target) {
  const { chosen, dropped } = await planDrop(control, await loadRun(control, runId), path);
  return dropped.filter((story) => story !== chosen).map(({ id, title }) => ({ id, title }));
}

/** Takes a landed story back out. */
export async function dropStory(
  control: Control,
  { name: by }: Actor,
  { runId, path, along }: Target & { along: string[] },
): Promise<void> {
  const run = await loadRun(control, runId);
  const { head } = run.snapshot.state;
  const { chosen, dropped, tree } = await planDrop(control, run, path);
  requireAgreement(chosen.id, dropped, along);
  const commit = await control.repositoryOf(run.projectId).commit({
    tree,
    parents: [head],
    message: dropMessage(dropped),
    author: run.origin.author,
  });
  await steer(control, runId, (now) => {
    requireNotDelivering(now);
    if (now.snapshot.state.head !== head) {
      throw conflict(say('More has landed meanwhile. Try again.', '期间又有内容合入，请重试。'));
    }
    const paths = dropped.map((story) => story.path);
    return { change: dropItems(now.snapshot.state, paths, commit, { by }) };
  });
}
