import { skillNamed } from '../../model/definitions/definitions';
import type { Finish } from '../../model/protocol/job';
import type { Control } from '../core/control';
import { loadRun } from '../core/live-run';
import { deliver } from '../delivery/deliver';
import { blameDisk } from './disk';
import { endAttempt } from './end-attempt';
import { heldAttempts, holding } from './leases';
import { finishOnServer } from './server-steps';

/** Takes a runner's result. One that was given up for dead changes nothing. */
export async function finish(
  control: Control,
  result: Finish,
): Promise<{ kind: 'recorded' | 'leaseLost' }> {
  const [attempt] = await heldAttempts(control, [result]);
  if (!attempt) return { kind: 'leaseLost' };
  control.logs.write(attempt.id, result.offset, result.lines);
  const artifacts = await Promise.all(
    result.artifacts.map(({ name, base64 }) =>
      control.blobs.put(name, Buffer.from(base64, 'base64')),
    ),
  );

  const run = await loadRun(control, attempt.runId);
  const delivers =
    skillNamed(run.snapshot.definitions, attempt.skill).effect === 'deliver' &&
    attempt.status === 'running';
  // A push may take longer than a lease.
  const outcome = await holding(control, attempt.id, async () =>
    delivers && result.outcome.kind === 'passed'
      ? deliver(control, run, attempt.path, result.outcome)
      : finishOnServer(control, run, attempt, await blameDisk(control, result.outcome)),
  );
  return {
    kind: (await endAttempt(control, attempt, { outcome, artifacts, usage: result.usage }))
      ? 'recorded'
      : 'leaseLost',
  };
}
