import { skillNamed } from '../../model/definitions/definitions';
import type { Finish, Task } from '../../model/protocol/job';
import type { Outcome } from '../../model/run/outcome';
import type { Control } from '../core/control';
import { type LiveRun, loadRun } from '../core/live-run';
import { withholdDelivery } from '../delivery/approval';
import { deliver } from '../delivery/deliver';
import { blameDisk } from './disk';
import { endAttempt } from './end-attempt';
import { heldAttempts, holding } from './leases';
import { chargeLate } from './ledger';
import { takeReplies } from './messages';
import { finishOnServer } from './server-steps';
import { signForRunner } from './sign-for-runner';

/** Someone may have been removed, or the project archived, while the checks ran. */
async function deliverIfApproved(
  control: Control,
  run: LiveRun,
  id: string,
  checked: Extract<Outcome, { kind: 'passed' }>,
): Promise<Outcome> {
  const { task, path } = await control.db.attempt.findUniqueOrThrow({ where: { id } });
  const withheld = await withholdDelivery(control, run, task as unknown as Task);
  return withheld ?? deliver(control, run, path, checked);
}

/** Takes a runner's result. One that was given up for dead changes nothing. */
export async function finish(
  control: Control,
  result: Finish,
): Promise<{ kind: 'recorded' | 'leaseLost' }> {
  const [attempt] = await heldAttempts(control, [result]);
  if (!attempt) {
    await chargeLate(control, result);
    return { kind: 'leaseLost' };
  }
  control.logs.write(attempt.id, result.offset, result.lines);
  await takeReplies(control, attempt, result);
  const artifacts = await Promise.all(
    result.artifacts.map(({ name, base64 }) =>
      control.blobs.put(name, Buffer.from(base64, 'base64')),
    ),
  );

  const run = await loadRun(control, attempt.runId);
  const { effect } = skillNamed(run.snapshot.definitions, attempt.skill);
  const delivers = effect === 'deliver' && attempt.status === 'running';
  // A push may take longer than a lease.
  const outcome = await holding(control, attempt.id, async () => {
    const reported =
      delivers || effect === 'integrate'
        ? await signForRunner(control, run, attempt.id, result.outcome)
        : result.outcome;
    return delivers && reported.kind === 'passed'
      ? deliverIfApproved(control, run, attempt.id, reported)
      : finishOnServer(control, run, attempt, await blameDisk(control, reported));
  });
  return {
    kind: (await endAttempt(control, attempt, {
      outcome,
      artifacts,
      usage: result.usage,
      heard: result.heard,
    }))
      ? 'recorded'
      : 'leaseLost',
  };
}
