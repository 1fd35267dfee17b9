import type { Job, Task } from '../../model/protocol/job';
import { LOCAL_RUNNER } from '../../model/protocol/runner';
import type { Outcome } from '../../model/run/outcome';
import { hashToken, newToken } from '../../system/tokens';
import { errorText, verbatim } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import { Unreachable } from '../projects/origin-tip';
import { endAttempt } from './end-attempt';
import { prepareJob } from './job';
import { holding } from './leases';
import { forRemoteRunner } from './remote-git';
import { takeNext } from './take-next';

function outcomeOf(error: unknown): Outcome {
  if (error instanceof Unreachable) return { kind: 'error', error: 'outage', reason: error.text };
  return error instanceof Refusal
    ? { kind: 'stuck', reason: error.text }
    : { kind: 'error', error: 'crash', reason: verbatim(errorText(error)) };
}

/** Waits for a queued attempt and hands it to the runner. Gives nothing once `abort` fires. */
export async function claim(
  control: Control,
  runnerId: string,
  abort: AbortSignal,
): Promise<Job | null> {
  for await (const _ of control.signals.follow('queue', abort)) {
    const token = newToken();
    const attempt = await takeNext(control, runnerId, hashToken(token));
    if (!attempt) continue;
    control.signals.send(`run:${attempt.runId}`, 'queue');
    try {
      // Preparing a job may mean a slow fetch.
      return await holding(control, attempt.id, async () => {
        const job = {
          ...(await prepareJob(control, attempt.runId, attempt.task as unknown as Task)),
          attemptId: attempt.id,
          token,
        };
        return runnerId === LOCAL_RUNNER ? job : forRemoteRunner(control, job);
      });
    } catch (error) {
      await endAttempt(control, attempt, { outcome: outcomeOf(error) });
    }
  }
  return null;
}
