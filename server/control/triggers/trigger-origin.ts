import { FOLDER } from '../../definitions/project-library';
import { fetchCommit } from '../../git/fetch-revision';
import { splitNul } from '../../git/git';
import type { Repository } from '../../git/repository';
import type { TriggerEvent } from '../../model/definitions/trigger';
import type { Origin } from '../../model/protocol/job';
import type { Project } from '../../store/database';
import type { Control } from '../core/control';
import { hostedAt } from '../delivery/connect';
import { unreachable } from '../projects/origin-tip';

/**
 * The commit with the base branch's `.harness/` in place of its own, so that not even a script in
 * there is the sender's.
 */
async function withTrustedDefinitions(
  repository: Repository,
  commit: string,
  { startCommit, author }: Origin,
): Promise<string> {
  const entries = async (from: string, wanted: boolean): Promise<string[]> =>
    splitNul(await repository.git(['ls-tree', '-z', from])).filter(
      (entry) => entry.toLowerCase().endsWith(`\t${FOLDER}`) === wanted,
    );
  const kept = [...(await entries(commit, false)), ...(await entries(startCommit, true))];
  const tree = await repository.git(['mktree', '-z'], {
    input: kept.map((entry) => `${entry}\0`).join(''),
  });
  if (tree === (await repository.treeOf(commit))) return commit;
  const trusted = await repository.commit({
    tree,
    parents: [commit],
    message: `Keep the base branch's ${FOLDER}`,
    author,
  });
  await repository.setRef(`refs/starts/${trusted}`, trusted);
  return trusted;
}

/** Where a triggered run starts: at the event's commit, if it names one. */
export async function originFor(
  control: Control,
  project: Project,
  base: Origin,
  event: TriggerEvent,
): Promise<Origin> {
  if (!event.commit) return base;
  const repository = control.repositoryOf(project.id);
  const location = event.type === 'git' ? project.location : await hostedAt(project);
  const fetched = await fetchCommit(repository, location, event.commit, { withLfs: true });
  if (fetched.kind === 'refused') throw unreachable(location, fetched.reason);
  // After a forced push the old tip may be gone.
  const hasBase =
    event.base_commit &&
    (await fetchCommit(repository, location, event.base_commit)).kind === 'done';
  const usualBase = event.pull_request ? base.startCommit : undefined;
  const change = { base: hasBase ? event.base_commit : usualBase, head: event.commit };
  const startCommit =
    event.type === 'git'
      ? event.commit
      : await withTrustedDefinitions(repository, event.commit, base);
  return { ...base, startCommit, baseCommit: base.startCommit, change, blank: false };
}
