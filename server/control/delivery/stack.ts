import { z } from 'zod';
import type { ForgeClient } from '../../forges/forge';
import { fetchBranch, pushBranch } from '../../git/origin';
import { type Change, changesIn } from '../../git/own-changes';
import type { Project } from '../../store/database';
import { pluck } from '../../text/expressions/references';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { type Pass, checkedCommit } from './run-branch';

const layerSchema = z.object({ branch: z.string(), number: z.number(), url: z.string() });

/** One pull request of a stack. */
export type Layer = z.infer<typeof layerSchema>;

/** The run's pull requests from the lowest up, if it was delivered as a stack. */
export const stackOf = ({ decision }: LiveRun): Layer[] =>
  decision.steps.flatMap(
    ({ outputs }) => layerSchema.array().safeParse(pluck(outputs, ['stack'])).data ?? [],
  );

/** Holds the commit on top of which a layer's own commits begin. */
export const floorRef = (branch: string): string => `refs/floors/${branch}`;

/**
 * The commits that each get a pull request; none where the run gets a single one. A checkout has
 * no copy of the layers' branches for a follow-up to build on.
 */
export async function commitsToStack(
  control: Control,
  project: Project,
  run: LiveRun,
  checked: Pass,
): Promise<Change[]> {
  const isWanted = run.snapshot.settings.pull_requests === 'stack' && project.kind === 'remote';
  if (!isWanted || !checked.code) return [];
  const range = [checkedCommit(run, checked), `^${checked.code.base}`];
  const commits = await changesIn(control.repositoryOf(project.id), range);
  const isStraight = commits.every(({ parents }) => parents.length === 1);
  return isStraight && commits.length > 1 ? commits : [];
}

async function pushLayer(control: Control, project: Project, branch: string, change: Change) {
  const repository = control.repositoryOf(project.id);
  const found = await fetchBranch(repository, project, branch);
  const move = { to: change.commit, since: change.parents[0] ?? change.commit };
  // What an earlier try pushed is replaced, and never what a person has added to it.
  const isOurs =
    found.kind === 'fetched' && found.tip === (await repository.resolve(`refs/heads/${branch}`));
  const replacing = isOurs ? found.tip : undefined;
  const pushed = await pushBranch(repository, project, branch, { ...move, replacing });
  if (pushed.kind === 'done') return repository.setRef(`refs/heads/${branch}`, change.commit);
  throw new Refusal(
    say(
      `Git could not push ${branch}. Clear what is in the way, then resume.\n${pushed.reason}`,
      `Git 无法推送 ${branch}。请排除阻碍后继续。\n${pushed.reason}`,
    ),
  );
}

/**
 * Opens a pull request for each commit, against the one before it. The last is on the run's own
 * branch, which has been pushed, and has the report.
 */
export async function proposeStack(
  control: Control,
  { project, run, client }: { project: Project; run: LiveRun; client: ForgeClient },
  commits: Change[],
  report: string,
): Promise<Layer[]> {
  const layers: Layer[] = [];
  for (const [index, change] of commits.entries()) {
    const isTop = index === commits.length - 1;
    const branch = isTop ? run.branch : `${run.branch}-${index + 1}`;
    if (!isTop) await pushLayer(control, project, branch, change);
    await control.repositoryOf(project.id).setRef(floorRef(branch), `${change.commit}^`);
    const [title = '', ...rest] = change.message.split('\n');
    const base = layers.at(-1)?.branch ?? run.origin.baseBranch;
    const place = `${index + 1}/${commits.length} · [Story Harness](${control.runUrl(run.id)})`;
    const body = isTop ? report : `${rest.join('\n').trim()}\n\n${place}`;
    const pull = await client.propose({ branch, base, title, body });
    // An early delivery may have opened the top one against the base branch.
    if (isTop) await client.retarget(pull.number, base);
    layers.push({ branch, ...pull });
  }
  return layers;
}
