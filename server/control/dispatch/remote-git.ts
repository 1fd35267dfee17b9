import type { Readable, Writable } from 'node:stream';
import type { Repository } from '../../git/repository';
import { listRefs } from '../../git/tidy';
import { answerFetch, resolveAll, unpack } from '../../git/transfer';
import type { Job } from '../../model/protocol/job';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import { HELD } from './leases';

export interface Holder {
  runnerId: string;
  attemptId: string;
}

/** Names the commits that the job builds on, and leaves out the server's own paths. */
export async function forRemoteRunner(control: Control, job: Job): Promise<Job> {
  const { source } = job.task;
  const commits = new Set(
    JSON.stringify([source, job.origin, job.tips]).match(/(?<=")[0-9a-f]{40,64}(?=")/g),
  );
  const repository = control.repositoryOf(job.projectId);
  const submodules = await listRefs(repository, 'refs/submodules');
  const found = await resolveAll(repository, [
    ...commits,
    ...submodules.keys(),
    ...source.interrupted.map((id) => `refs/attempts/${id}`),
  ]);
  const refs = Object.fromEntries(
    [...found].map(([name, commit]) => [commits.has(name) ? `refs/commits/${name}` : name, commit]),
  );
  Object.assign(refs, Object.fromEntries(await listRefs(repository, 'refs/tags')));
  // The user's filters and the contents of LFS files are on the server alone.
  const { ignored = [], remote } = job.origin.userGit ?? {};
  const origin = { ...job.origin, userGit: { ignored, remote } };
  return { ...job, origin, repository: '', checkouts: [], refs };
}

/** A runner reaches a repository only through an attempt that it holds now. */
async function heldRepository(
  control: Control,
  { runnerId, attemptId }: Holder,
): Promise<Repository> {
  const attempt = await control.db.attempt.findFirst({
    where: { id: attemptId, runnerId, status: HELD },
    select: { run: { select: { projectId: true } } },
  });
  if (!attempt) {
    throw new Refusal(
      say('This runner holds no such attempt.', '此执行器并未持有该次尝试。'),
      'notFound',
    );
  }
  return control.repositoryOf(attempt.run.projectId);
}

export async function serveFetch(
  control: Control,
  holder: Holder,
  request: Readable | undefined,
  response: Writable,
): Promise<void> {
  await answerFetch(await heldRepository(control, holder), request, response);
}

/** The attempt's own ref is the only one that a runner can move. */
export async function receiveCommit(
  control: Control,
  holder: Holder,
  commit: string,
  pack: Readable,
): Promise<void> {
  const repository = await heldRepository(control, holder);
  const complaint = await unpack(repository, pack);
  if (complaint !== undefined) {
    throw new Refusal(say(`git refused it: ${complaint}`, `git 拒绝了该提交：${complaint}`));
  }
  await repository.setRef(`refs/attempts/${holder.attemptId}`, commit);
}
