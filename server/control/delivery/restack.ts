import type { ForgeClient } from '../../forges/forge';
import { carryChange } from '../../git/carry';
import { pushBranch } from '../../git/origin';
import { changesIn, replay } from '../../git/own-changes';
import { committer } from '../../git/sign';
import type { Project } from '../../store/database';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { fetchTip } from '../projects/origin-tip';
import { checkRebased } from './restack-checks';
import { type Layer, floorRef, stackOf } from './stack';

interface Stack {
  control: Control;
  project: Project;
  run: LiveRun;
  client: ForgeClient;
}

interface Parent {
  branch: string;
  tip: string;
}

type Moved = { kind: 'inPlace'; tip: string } | { kind: 'beingChecked' | 'needsPerson' };

/** Puts a layer's own commits on its parent, once the checks have passed on the result. */
async function moveLayer(
  { control, project, run, client }: Stack,
  { branch, number }: Layer,
  tip: string,
  parent: Parent,
): Promise<Moved> {
  const repository = control.repositoryOf(project.id);
  const floor = await repository.resolve(floorRef(branch));
  if (!floor) return { kind: 'needsPerson' };
  // The base branch may move on under a pull request that shows only its own commits.
  const isOnBase = parent.branch === run.origin.baseBranch;
  if (isOnBase && (await repository.isAncestor(floor, parent.tip))) return { kind: 'inPlace', tip };
  if (await repository.isAncestor(parent.tip, tip)) {
    await repository.setRef(floorRef(branch), parent.tip);
    return { kind: 'inPlace', tip };
  }
  if (!(await repository.isAncestor(floor, tip))) return { kind: 'needsPerson' };

  const change = { from: floor, to: tip, onto: parent.tip };
  const { commit: settled, conflicts } = await carryChange(repository, change, run.origin.author);
  const leave = async (why: string): Promise<Moved> => {
    const way = `git rebase --onto origin/${parent.branch} ${floor} ${branch}`;
    await client.comment(
      number,
      'restack',
      `${why}, so it was not restacked. Run \`${way}\`, and push.`,
    );
    return { kind: 'needsPerson' };
  };
  if (conflicts.length > 0) return leave(`This conflicts with \`${parent.branch}\``);
  // After a plain squash of its parent it has the files that it had, and there is nothing new to check.
  if ((await repository.treeOf(settled)) !== (await repository.treeOf(tip))) {
    const checked = await checkRebased(control, run, { base: parent.tip, head: settled });
    if (checked.kind === 'pending') return { kind: 'beingChecked' };
    if (checked.kind === 'failed') {
      return leave(`On top of \`${parent.branch}\` [the checks fail](${checked.url})`);
    }
  }

  const range = ['--first-parent', '--no-merges', tip, `^${floor}`];
  let isUnsigned = false;
  const make = await committer(repository, run.origin.userGit?.signsIn, () => (isUnsigned = true));
  const own = await changesIn(repository, range);
  const to = await replay(repository, parent.tip, own, { settled, exact: true, make });
  if (isUnsigned) return leave('Its rebased commits could not be signed');
  const move = { to, since: parent.tip, replacing: tip };
  const pushed = await pushBranch(repository, project, branch, move);
  if (pushed.kind === 'refused') throw new Error(pushed.reason);
  await repository.setRef(floorRef(branch), parent.tip);
  return { kind: 'inPlace', tip: to };
}

/**
 * Puts each open pull request of a stack on the one below it, or on the base branch once those are
 * merged. It stops at one that is closed, conflicts, is being checked, or has a follow-up at work.
 * Gives the lowest that is still open.
 */
export async function restack(stack: Stack): Promise<{ lowest?: Layer; isBeingChecked?: boolean }> {
  const { control, project, run, client } = stack;
  const layers = stackOf(run);
  const { baseBranch } = run.origin;
  let parent: Parent | undefined;
  let lowest: Layer | undefined;
  for (const layer of layers) {
    const { branch, number } = layer;
    const state = await client.stateOf(number);
    if (state === 'merged') continue;
    if (state === 'closed') break;
    lowest ??= layer;
    const atWork = await control.db.run.count({
      where: { projectId: project.id, branch, status: { notIn: ['done', 'cancelled'] } },
    });
    if (atWork > 0) break;
    // Fetched only now, so that it has the merges that were just seen.
    const baseTip = parent?.tip ?? (await fetchTip(control, project, baseBranch));
    const tip = await fetchTip(control, project, branch);
    if (!baseTip || !tip) break;
    parent ??= { branch: baseBranch, tip: baseTip };
    const moved: Moved =
      layer === layers[0] ? { kind: 'inPlace', tip } : await moveLayer(stack, layer, tip, parent);
    await client.retarget(number, parent.branch);
    if (moved.kind !== 'inPlace') return { lowest, isBeingChecked: moved.kind === 'beingChecked' };
    parent = { branch, tip: moved.tip };
  }
  return { lowest };
}
