import type { LogContent } from '../../model/protocol/log';
import type { ErrorKind } from '../../model/run/outcome';
import { followAwakeTime } from '../../system/awake-clock';
import { type Message, say } from '../../text/message';
import { capabilitiesOf } from '../agents';
import type { AgentEnding } from '../agents/agent';
import type { Attempt } from './context';
import type { AttemptLog } from './log';

const failure = (error: ErrorKind, reason: Message): AgentEnding => ({
  kind: 'error',
  error,
  reason,
});

const overBudget = ({ meter }: Attempt): AgentEnding | undefined =>
  meter.refusal && failure('budget', meter.refusal);

function limitPassed(attempt: Attempt, silentMs: number): AgentEnding | undefined {
  const { job } = attempt;
  const minutes = job.settings.silence_minutes;
  if (capabilitiesOf(job).reportsActivity && silentMs > minutes * 60_000) {
    return failure(
      'timeout',
      say(`The agent was silent for ${minutes} minutes.`, `智能体已静默 ${minutes} 分钟。`),
    );
  }
  return overBudget(attempt);
}

/**
 * Stops an agent that falls silent or is refused a call. It is not silent while one of its tools
 * runs, or a reply is arriving.
 */
export async function withWatchdog(
  attempt: Attempt,
  run: (watched: Attempt) => Promise<AgentEnding>,
): Promise<AgentEnding> {
  const openTools = new Set<string>();
  let awake = 0;
  let heardAt = 0;
  const onActivity = (): void => {
    heardAt = awake;
  };
  const write = (content: LogContent): void => {
    onActivity();
    if (content.kind === 'tool') openTools.add(content.id);
    if (content.kind === 'toolResult') openTools.delete(content.id);
    attempt.log.write(content);
  };
  const log = Object.assign(Object.create(attempt.log) as AttemptLog, { write });

  const limit = new AbortController();
  let ending: AgentEnding | undefined;
  const stopWatching = followAwakeTime((now) => {
    awake = now;
    ending ??= limitPassed(attempt, openTools.size > 0 ? 0 : now - heardAt);
    if (ending) limit.abort();
  });
  try {
    const ended = await run({
      ...attempt,
      log,
      onActivity,
      stopped: AbortSignal.any([attempt.stopped, limit.signal]),
    });
    // Each agent makes something else of a refused call.
    return ended.kind === 'result' ? ended : (overBudget(attempt) ?? ended);
  } catch (error) {
    if (!ending || attempt.stopped.aborted) throw error;
    return ending;
  } finally {
    stopWatching();
  }
}
