import type { Job } from '../../model/protocol/job';
import { LOCAL_RUNNER } from '../../model/protocol/runner';
import type { Outcome } from '../../model/run/outcome';
import type { Attempt } from '../../store/database';
import { hashToken, newToken } from '../../system/tokens';
import { errorText, verbatim } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import { loadRun } from '../core/live-run';
import { withholdDelivery } from '../delivery/approval';
import { allowedPortsOf } from '../projects/allowed-services';
import { Unreachable } from '../projects/origin-tip';
import { getProject } from '../projects/projects';
import { requireClosedBreaker } from './circuit-breaker';
import { endAttempt } from './end-attempt';
import { prepareJob } from './job';
import { holding } from './leases';
import { withEarlierMessages } from './messages';
import { forRemoteRunner } from './remote-git';
import { takeNext } from './take-next';

function outcomeOf(error: unknown): Outcome {
  if (error instanceof Unreachable) return { kind: 'error', error: 'outage', reason: error.text };
  return error instanceof Refusal
    ? { kind: 'stuck', reason: error.text }
    : { kind: 'error', error: 'crash', reason: verbatim(errorText(error)) };
}

/** Gives nothing for a delivery that is withheld. Its attempt has then ended. */
async function handOut(
  control: Control,
  runnerId: string,
  attempt: Attempt,
  token: string,
): Promise<Job | undefined> {
  const { id: attemptId, runId } = attempt;
  const task = await withEarlierMessages(control, attempt);
  const prepared = await prepareJob(control, runId, task);
  await requireClosedBreaker(control, prepared, Date.now());
  const allowedPorts = allowedPortsOf(await getProject(control, prepared.projectId));
  const job = { ...prepared, allowedPorts, attemptId, token };
  const outcome =
    job.skill.effect === 'deliver' &&
    (await withholdDelivery(control, await loadRun(control, runId), task, job.tips));
  if (!outcome) return runnerId === LOCAL_RUNNER ? job : forRemoteRunner(control, job);
  await endAttempt(control, attempt, { outcome });
  return undefined;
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
      const job = await holding(control, attempt.id, () =>
        handOut(control, runnerId, attempt, token),
      );
      if (job) return job;
    } catch (error) {
      await endAttempt(control, attempt, { outcome: outcomeOf(error) });
    }
  }
  return null;
}
