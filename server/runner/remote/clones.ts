import fs from 'node:fs/promises';
import path from 'node:path';
import { Mutex } from 'async-mutex';
import pRetry, { AbortError } from 'p-retry';
import { Repository, objectFormatOf } from '../../git/repository';
import { fetchCommits, packCommit } from '../../git/transfer';
import { namesIn, removeAll } from '../../system/files';
import { type Attempt, attemptRef } from '../attempt/context';

const PUSH_EVERY_MS = 30_000;

interface Clone {
  repository: Repository;
  fetching: Mutex;
  /** Refs, as `name commit`, that are known to be here with all their history. */
  fetched: Set<string>;
}

/** Waits out a server that is restarting. One that has given the attempt up stops it. */
const persist = ({ stopped, log }: Attempt, work: () => Promise<void>): Promise<void> =>
  pRetry(work, {
    retries: 30,
    minTimeout: 250,
    maxTimeout: 5000,
    shouldRetry: () => !stopped.aborted,
    onFailedAttempt: ({ error }) => log.note(error.message),
  });

/**
 * A remote runner's own bare repository for each project. Commits come and go only through the
 * attempt that is held.
 */
export class Clones {
  private readonly clones = new Map<string, Clone>();

  constructor(
    private readonly folder: string,
    private readonly server: { url: string; token: string },
  ) {}

  async use<T>(attempt: Attempt, work: () => Promise<T>): Promise<T> {
    const { projectId } = attempt.job;
    const clone = this.clones.get(projectId) ?? {
      repository: new Repository(this.gitDirOf(projectId)),
      fetching: new Mutex(),
      fetched: new Set(),
    };
    this.clones.set(projectId, clone);
    attempt.repository = clone.repository;
    attempt.job.repository = clone.repository.gitDir;
    await persist(attempt, () => clone.fetching.runExclusive(() => this.fetch(attempt, clone)));

    const push = this.pusher(attempt);
    const checkpoints = setInterval(() => void push().catch(() => undefined), PUSH_EVERY_MS);
    try {
      return await work();
    } finally {
      clearInterval(checkpoints);
      await persist(attempt, push);
    }
  }

  async projectIds(): Promise<string[]> {
    return (await namesIn(this.folder))
      .filter((name) => name.endsWith('.git'))
      .map((name) => path.basename(name, '.git'));
  }

  remove(projectId: string): Promise<void> {
    this.clones.delete(projectId);
    return removeAll(this.gitDirOf(projectId));
  }

  private gitDirOf(projectId: string): string {
    return path.join(this.folder, `${projectId}.git`);
  }

  private access({ job }: Attempt): { url: string; authorization: string } {
    return {
      url: `${this.server.url}/api/git/${job.attemptId}`,
      authorization: `Bearer ${this.server.token}`,
    };
  }

  private async fetch(attempt: Attempt, { repository, fetched }: Clone): Promise<void> {
    const missing = Object.entries(attempt.job.refs ?? {}).filter(
      (ref) => !fetched.has(ref.join(' ')),
    );
    if (missing.length === 0) return;
    await Repository.create(repository.gitDir, objectFormatOf(attempt.job.origin.startCommit));
    // Fetches take turns, so any lock was left by one that was killed.
    await Promise.all(
      ['shallow', ...missing.map(([ref]) => ref)].map((name) =>
        fs.rm(path.join(repository.gitDir, `${name}.lock`), { force: true }),
      ),
    );
    await fetchCommits(repository, this.access(attempt), missing);
    for (const ref of missing) fetched.add(ref.join(' '));
  }

  /** Sends what the attempt's ref holds, whenever that is new. */
  private pusher(attempt: Attempt): () => Promise<void> {
    const { job, repository } = attempt;
    const { url, authorization } = this.access(attempt);
    const turn = new Mutex();
    const sent: string[] = [];
    return () =>
      turn.runExclusive(async () => {
        const commit = await repository.resolve(attemptRef(job.attemptId));
        if (!commit || commit === sent.at(-1)) return;
        const body = await packCommit(repository, commit, [
          ...Object.values(job.refs ?? {}),
          ...sent,
        ]);
        const response = await fetch(`${url}/commits/${commit}`, {
          method: 'PUT',
          headers: { authorization },
          body,
        }).catch((error: Error) => {
          throw new Error(`The server did not take the commit: ${error.message}`);
        });
        const complaint = `The server did not take the commit: ${response.status} ${await response.text()}`;
        if (!response.ok) {
          throw response.status < 500 ? new AbortError(complaint) : new Error(complaint);
        }
        sent.push(commit);
      });
  }
}
