import type { Repository } from '../../git/repository';
import type { Job, NamedFile, Order, Report } from '../../model/protocol/job';
import type { Api } from '../../system/api-client';
import type { Home } from '../../system/home';
import type { Meter } from '../agents/proxy/meter';
import type { Passes } from '../checks/passes';
import type { WorkspacePool } from '../workspace/pool';
import type { Inbox } from './inbox';
import type { AttemptLog } from './log';

/** What a runner does besides, when it does not share the server's disk. */
export interface Remote {
  greet: () => Promise<void>;
  claimFailed: (error: unknown) => void;
  /**
   * Does the work in a clone that has the job's commits, and sends the server the commit that it
   * kept.
   */
  inClone: <T>(attempt: Attempt, work: () => Promise<T>) => Promise<T>;
}

/** What the attempts on one runner share. */
export interface Machine {
  /** Absent in the self-test, which has no server. */
  api?: Api;
  home: Home;
  remote?: Remote;
  workspaces: WorkspacePool;
  /** Gives nothing if the server could not be reached. */
  report: (report: Report) => Promise<Order | undefined>;
  passes: Passes;
  portsInUse: Set<number>;
}

/** One attempt while it runs. */
export interface Attempt {
  job: Job;
  machine: Machine;
  repository: Repository;
  log: AttemptLog;
  /** Absent for an agent that people cannot talk to, such as a second check. */
  inbox?: Inbox;
  /** Fires when the server no longer wants it, or the runner is stopping. */
  stopped: AbortSignal;
  /**
   * Tells the watchdog that the agent is alive although its log is still, as during a long reply.
   */
  onActivity: () => void;
  /** Filled in on the way, and sent to the server however the attempt ends. */
  produced: { artifacts: NamedFile[] };
  meter: Meter;
  /** The ports of the host's loopback on which the harness provides something to its children. */
  hostPorts: Set<number[]>;
}

export const attemptRef = (attemptId: string): string => `refs/attempts/${attemptId}`;

/** Puts a commit where the server has it, before anything is told about it or cleaned away. */
export const keepCommit = ({ repository, job }: Attempt, commit: string): Promise<void> =>
  repository.setRef(attemptRef(job.attemptId), commit);
