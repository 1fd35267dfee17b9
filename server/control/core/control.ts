import { Mutex } from 'async-mutex';
import { Repository } from '../../git/repository';
import { type DatabaseCopies, embeddedCopies } from '../../store/backup-database';
import { Blobs } from '../../store/blobs';
import type { Database } from '../../store/database';
import { Logs } from '../../store/logs';
import { MemoryQueue, type Queue } from '../../store/queue';
import type { Home } from '../../system/home';
import { Signals } from '../../system/signals';
import { type Message, errorText } from '../../text/message';
import type { LiveRun } from './live-run';
import type { OpenApp } from './open-app';

export type Topic =
  | 'runs'
  | 'access'
  | 'queue'
  | 'upkeep'
  | 'outbox'
  | 'queuedEvents'
  | 'schedules'
  | 'definitions'
  | 'commits'
  | 'stacks'
  | 'bases'
  | 'progress'
  | 'labels'
  | `run:${string}`
  | `log:${string}`;

/** What every use case works with. There is one for each server. */
export class Control {
  readonly signals = new Signals<Topic>();
  readonly blobs: Blobs;
  readonly logs: Logs;
  /** Changes to runs are made one at a time. */
  readonly writing = new Mutex();
  /**
   * One sender at a time for the outbox, and one for pull request comments, so that nothing goes
   * out twice.
   */
  readonly posting = new Mutex();
  readonly commenting = new Mutex();
  /** Copies of what the database holds, each good for one revision. */
  readonly liveRuns = new Map<string, LiveRun>();
  /** Attempts are handed out one at a time. */
  readonly dispatching = new Mutex();
  /** When leases were last looked at. */
  sweptAt = 0;
  /** The push that is under way for each run. */
  readonly pushes = new Map<string, Promise<void>>();
  /** Projects whose schedules are to be read again at once. */
  readonly staleSchedules = new Set<string>();
  readonly openApps = new Map<string, OpenApp>();
  /** Each open app gets a name under this address. Absent where the owner has named none. */
  appsUrl?: string;
  /** Says why nothing starts, while the disk has too little room. */
  diskFull?: Message;
  /** Nothing starts while a backup is being restored. */
  restoring = false;

  constructor(
    readonly db: Database,
    readonly home: Home,
    /** Where people reach the dashboard. */
    readonly url: string,
    readonly queue: Queue = new MemoryQueue(),
    readonly copies: DatabaseCopies = embeddedCopies(db),
  ) {
    this.blobs = new Blobs(home.blobs);
    this.logs = new Logs(home.logs);
  }

  repositoryOf(projectId: string): Repository {
    return new Repository(`${this.home.repositories}/${projectId}.git`);
  }

  runUrl(runId: string): string {
    return `${this.url}/runs/${runId}`;
  }
}

/** Who is acting. */
export interface Actor {
  id: string;
  name: string;
  isOwner: boolean;
}

const LONGEST_SLEEP_MS = 60_000;

/** Does `work` now, after each signal, and at the time that it gives, until it is aborted. */
export async function repeatOn(
  control: Control,
  topic: Topic,
  abort: AbortSignal,
  work: () => Promise<number | undefined>,
): Promise<void> {
  let alarm: NodeJS.Timeout | undefined;
  for await (const _ of control.signals.follow(topic, abort)) {
    const wakeAt = await work().catch(
      (error: unknown) =>
        void (
          abort.aborted ||
          console.error(`Work on ${topic} will be tried again: ${errorText(error)}`)
        ),
    );
    clearTimeout(alarm);
    alarm = setTimeout(
      () => control.signals.send(topic),
      Math.min((wakeAt ?? Infinity) - Date.now(), LONGEST_SLEEP_MS),
    );
  }
  clearTimeout(alarm);
}
