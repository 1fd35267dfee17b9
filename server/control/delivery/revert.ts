import { hasChecks } from '../../model/run/baseline';
import { storyStates, storyView } from '../../stories/progress';
import { say } from '../../text/message';
import type { Actor, Control } from '../core/control';
import { loadRun } from '../core/live-run';
import { getProject } from '../projects/projects';
import { survey } from '../projects/survey';
import { newRunSchema, startRun } from '../runs/start-run';
import { type Target, conflict } from '../runs/steering';
import { deliveredCommits } from './delivered-commits';
import { requireAgreement, takeOut } from './take-out';

/** The run starts with the revert on its branch, so there is only that to check and to deliver. */
const WORKFLOW = `
name: revert
wiring: { baseline: prepare }
steps:
  - { id: prepare, title: { en: Prepare, zh: 准备 }, skill: preflight }
  - id: accept
    title: { en: Accept, zh: 验收 }
    skill: run-report
    depends_on: [prepare]
    human_review: "\${config.gates.delivery}"
    gate: delivery
  - { id: deliver, title: { en: Deliver, zh: 交付 }, skill: deliver, depends_on: [accept] }
`;

async function planRevert(control: Control, { runId, path }: Target) {
  const run = await loadRun(control, runId);
  const { baseBranch } = run.origin;
  const commits = await deliveredCommits(control, run);
  const stories = storyStates(run.decision.steps)
    .map((each) => storyView(each, run.snapshot.state))
    .filter(({ id }) => commits.some((each) => each.id === id));
  const chosen = stories.find((story) => story.path === path);
  if (!chosen) {
    throw conflict(
      say(
        `Run ${runId} has delivered no commit that names ${path}. Before delivery, a story can be dropped.`,
        `运行 ${runId} 没有交付过标明 ${path} 的提交。交付之前可以撤下故事。`,
      ),
    );
  }
  const project = await getProject(control, run.projectId);
  const surveyed = await survey(control, project, { baseBranch, upstream: true });
  const { startCommit: from, author } = surveyed.origin;
  const repository = control.repositoryOf(project.id);
  const { ids, tree } = await takeOut(repository, {
    id: chosen.id,
    from,
    stories,
    commits,
    author,
  });
  if (tree === (await repository.treeOf(from))) {
    throw conflict(
      say(
        `${baseBranch} does not have the changes of ${chosen.id}, so there is nothing to revert.`,
        `${baseBranch} 上没有 ${chosen.id} 的改动，无需还原。`,
      ),
    );
  }
  return { run, surveyed, chosen, tree, going: stories.filter(({ id }) => ids.has(id)) };
}

/** The other stories that would go if this one were reverted. */
export async function revertedWith(control: Control, target: Target) {
  const { chosen, going } = await planRevert(control, target);
  return going.filter((story) => story !== chosen).map(({ id, title }) => ({ id, title }));
}

/** Starts a run that takes a delivered story off the base branch. It calls no model. */
export async function revertStory(
  control: Control,
  actor: Actor,
  { along, ...target }: Target & { along: string[] },
): Promise<{ id: string }> {
  const { run, surveyed, chosen, tree, going } = await planRevert(control, target);
  requireAgreement(chosen.id, going, along);
  const { startCommit, author } = surveyed.origin;
  const repository = control.repositoryOf(run.projectId);
  const named = going.map(({ id }) => id).join(', ');
  const title = `revert: [${named}] - ${chosen.title.replace(/\s+/g, ' ')}`;
  const fields = { tree, message: title, author };
  const work = await repository.commit({ ...fields, parents: [startCommit] });
  // In the form of a landing, so that delivery gives it its trailers and its signature.
  const head = await repository.commit({ ...fields, parents: [startCommit, work] });
  const request = newRunSchema.parse({
    projectId: run.projectId,
    title,
    workflowFile: { name: 'revert.yaml', text: WORKFLOW },
    withoutChecks: run.withoutChecks,
  });
  // The checks may have been agreed at the first run's plan gate, and be in no file.
  const { setup, checks } = run.snapshot.settings;
  const commands = hasChecks(surveyed.settings) ? {} : { setup, checks };
  const settings = { ...surveyed.settings, ...commands, code_review: false };
  return startRun(control, actor, request, { surveyed: { ...surveyed, settings }, row: { head } });
}
