import { setTimeout as sleep } from 'node:timers/promises';
import type { LogEntry } from '../model/protocol/log';
import type { Api, RunView } from '../system/api-client';

export type AgentAtWork = Awaited<ReturnType<Api['runs']['agentsAtWork']['query']>>[number];

export interface LogListener {
  hear: (agent: AgentAtWork, entry: LogEntry) => void;
  /** The agent's attempt has ended. */
  part: (agent: AgentAtWork) => void;
}

const LAST_LINES_MS = 1000;

/** Follows the log of each agent that a run shows at work. */
export class AgentLogs {
  private readonly followed = new Set<string>();
  private readonly open = new Map<Promise<void>, { unsubscribe: () => void }>();

  constructor(
    private readonly api: Api,
    private readonly listener: LogListener,
  ) {}

  async follow({ id: runId, atWork }: RunView): Promise<void> {
    const agents = atWork.length > 0 ? await this.api.runs.agentsAtWork.query({ runId }) : [];
    for (const agent of agents.filter(({ attemptId }) => !this.followed.has(attemptId))) {
      const { attemptId } = agent;
      const { promise, resolve }: PromiseWithResolvers<void> = Promise.withResolvers();
      const end = (): void => {
        if (this.open.delete(promise)) this.listener.part(agent);
        resolve();
      };
      const subscription = this.api.runs.log.subscribe(
        { runId, attemptId },
        {
          onData: ({ data }) => data.items.forEach((entry) => this.listener.hear(agent, entry)),
          onComplete: end,
          onError: end,
        },
      );
      this.followed.add(attemptId);
      this.open.set(promise, subscription);
    }
  }

  /** Gives lines that are on their way a moment to arrive. */
  async close(): Promise<void> {
    await Promise.race([Promise.all(this.open.keys()), sleep(LAST_LINES_MS, null, { ref: false })]);
    for (const subscription of this.open.values()) subscription.unsubscribe();
  }
}
