import type { ForgeClient } from '../../forges/forge';
import { carryChange } from '../../git/carry';
import { pushBranch } from '../../git/origin';
import { changesIn, replay } from '../../git/own-changes';
import type { NewCommit } from '../../git/repository';
import type { Project } from '../../store/database';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { fetchTip } from '../projects/origin-tip';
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

/** Puts a layer's own commits on its parent. Gives its tip, or nothing if that needs a person. */
async function moveLayer(
  { control, project, run, client }: Stack,
  { branch, number }: Layer,
  tip: string,
  parent: Parent,
): Promise<string | undefined> {
  const repository = control.repositoryOf(project.id);
  const floor = await repository.resolve(floorRef(branch));
  if (!floor) return undefined;
  // The base branch may move on under a pull request that shows only its own commits.
  const isOnBase = parent.branch === run.origin.baseBranch;
  if (isOnBase && (await repository.isAncestor(floor, parent.tip))) return tip;
  if (await repository.isAncestor(parent.tip, tip)) {
    await repository.setRef(floorRef(branch), parent.tip);
    return tip;
  }
  if (!(await repository.isAncestor(floor, tip))) return undefined;

  const change = { from: floor, to: tip, onto: parent.tip };
  const { commit: settled, conflicts } = await carryChange(repository, change, run.origin.author);
  if (conflicts.length > 0) {
    const way = `git rebase --onto origin/${parent.branch} ${floor} ${branch}`;
    const text = `This conflicts with \`${parent.branch}\`, so it was not restacked. Run \`${way}\`, and push.`;
    await client.comment(number, 'restack', text);
    return undefined;
  }
  const range = ['--first-parent', '--no-merges', tip, `^${floor}`];
  const make = (fields: NewCommit) => repository.commit(fields);
  const own = await changesIn(repository, range);
  const to = await replay(repository, parent.tip, own, { settled, exact: true, make });
  const move = { to, since: parent.tip, replacing: tip };
  const pushed = await pushBranch(repository, project, branch, move);
  if (pushed.kind === 'refused') throw new Error(pushed.reason);
  await repository.setRef(floorRef(branch), parent.tip);
  return to;
}

/**
 * Puts each open pull request of a stack on the one below it, or on the base branch once those are
 * merged. It stops at one that is closed, conflicts, or has a follow-up at work. Gives the lowest
 * that is still open.
 */
export async function restack(stack: Stack): Promise<Layer | undefined> {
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
    const moved = layer === layers[0] ? tip : await moveLayer(stack, layer, tip, parent);
    await client.retarget(number, parent.branch);
    if (!moved) break;
    parent = { branch, tip: moved };
  }
  return lowest;
}
