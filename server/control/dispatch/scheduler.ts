import { availableParallelism } from 'node:os';
import { recordStarts } from '../../engine/commands/attempts';
import { type Candidate, admit } from '../../engine/policy/admission';
import { agentForAttempt } from '../../model/definitions/definitions';
import { HEARTBEAT_MS } from '../../model/protocol/job';
import { json } from '../../store/database';
import { newId } from '../../system/tokens';
import { errorText } from '../../text/message';
import { type Control, repeatOn } from '../core/control';
import { loadRun } from '../core/live-run';
import { remoteSlots } from '../core/runners';
import { keepForgesTold } from '../delivery/keep-forges-told';
import { changeRun } from '../runs/change-run';
import { publishBranch } from '../runs/publish';
import { credentialLimits, credentialOf, shareLimits } from './credentials';
import { checkDisk } from './disk';
import { SWEEP_MS, expireLeases } from './leases';
import { lookAfterMachine } from './upkeep';

const checkSlots = (): number =>
  Number(process.env.HARNESS_CHECK_SLOTS) || Math.max(2, availableParallelism());

/** Gives slots to ready steps whenever a run changes or a deadline passes, until it is aborted. */
export async function schedule(control: Control, abort: AbortSignal): Promise<void> {
  const report = (error: unknown): void =>
    console.error(`The scheduler will try again: ${errorText(error)}`);
  await checkDisk(control);
  const upkeep = lookAfterMachine(control, abort);
  const telling = keepForgesTold(control, abort).catch(report);
  const leases = setInterval(() => void expireLeases(control, Date.now()).catch(report), SWEEP_MS);
  for (const { id } of await control.db.run.findMany({
    where: { status: { not: 'done' } },
    select: { id: true },
  })) {
    void publishBranch(control, id);
  }

  await repeatOn(control, 'runs', abort, () =>
    fillSlots(control).catch((error: unknown) => {
      report(error);
      return Date.now() + HEARTBEAT_MS;
    }),
  );
  clearInterval(leases);
  await Promise.all([upkeep, telling]);
}

/** Returns the next deadline. */
async function fillSlots(control: Control): Promise<number> {
  const { db } = control;
  const active = await db.run.findMany({
    where: { status: 'running' },
    select: { id: true },
    orderBy: { createdAt: 'asc' },
  });
  const loaded = await Promise.all(
    active.map(async ({ id }) => {
      const run = await loadRun(control, id);
      const isDue =
        run.revision === 0 ||
        run.decision.status !== run.status ||
        (run.decision.wakeAt ?? Infinity) <= Date.now();
      return isDue ? changeRun(control, id) : run;
    }),
  );
  const runs = await shareLimits(control, loaded);

  const candidates = runs.flatMap((run) =>
    run.decision.ready.map((ready) => ({
      runId: run.id,
      ready,
      credential: credentialOf(run, ready.attempt.provider?.agent),
    })),
  );
  if (candidates.length > 0 && !control.diskFull && !control.restoring) {
    const attempts = await db.attempt.findMany({
      where: { status: { in: ['queued', 'running', 'stopping'] } },
      select: { runId: true, path: true, pool: true, agent: true, skill: true },
    });
    const occupants = attempts.map((attempt) => {
      const run = runs.find(({ id }) => id === attempt.runId);
      const lands = run?.snapshot.definitions.skills[attempt.skill]?.effect === 'land';
      return { ...attempt, lands, credential: run && credentialOf(run, attempt.agent) };
    });
    const slots = new Map(runs.map(({ id, snapshot }) => [id, snapshot.settings.slots]));
    const admitted = admit(candidates, occupants, {
      slots,
      credentials: credentialLimits(runs),
      checks: checkSlots() + (await remoteSlots(control)),
    });
    for (const runId of new Set(admitted.map((each) => each.runId))) {
      await enqueue(control, runId, admitted);
    }
  }
  return Math.min(...runs.map(({ decision }) => decision.wakeAt ?? Infinity));
}

async function enqueue(control: Control, runId: string, admitted: Candidate[]): Promise<void> {
  const paths = new Set(
    admitted.filter((each) => each.runId === runId).map(({ ready }) => ready.path),
  );
  await changeRun(control, runId, async ({ decision, snapshot }, tx) => {
    // The run may have changed since admission, so what starts is read from it again.
    const starts = decision.ready
      .filter(({ path }) => paths.has(path))
      .map((ready) => ({ ready, attemptId: newId() }));
    await tx.attempt.createMany({
      data: starts.map(({ ready, attemptId }) => {
        const task = decision.taskOf(ready);
        const agent = agentForAttempt(snapshot.definitions, snapshot.settings, ready.step, {
          agent: ready.attempt.provider?.agent,
          model: task.model,
        });
        const { path, skill, round, item } = task;
        return {
          id: attemptId,
          runId,
          path,
          skill,
          round,
          itemId: item?.id,
          pool: ready.pool,
          agent: agent?.name,
          model: agent?.model,
          task: json(task),
        };
      }),
    });
    return { change: recordStarts(snapshot.state, starts) };
  });
  control.signals.send('queue');
}
