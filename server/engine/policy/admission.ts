import type { Pool } from '../../model/definitions/skill';
import type { Ready } from '../evaluate/evaluation';

export interface Candidate {
  runId: string;
  ready: Ready;
}

/** An attempt that holds a slot. One that is being stopped still does. */
export interface Occupant {
  runId: string;
  path: string;
  pool: Pool;
  agent?: string | null;
}

export interface Limits {
  /** Agents at once, and commands at once, for each run. */
  slots: ReadonlyMap<string, number>;
  /** Checks at once, over all runs. */
  checks: number;
}

const mostUrgentFirst = ({ ready: a }: Candidate, { ready: b }: Candidate): number =>
  b.remaining - a.remaining || a.priority - b.priority;

/** Which of the ready steps of all runs get a slot now. Runs take turns, the one that holds least first. */
export function admit(
  candidates: readonly Candidate[],
  occupants: readonly Occupant[],
  limits: Limits,
): Candidate[] {
  const busy = new Set(occupants.map(({ runId, path }) => `${runId} ${path}`));
  const held = new Map<string, number>();
  const take = (runId: string, pool: Pool): number => {
    const count = held.get(`${runId} ${pool}`) ?? 0;
    held.set(`${runId} ${pool}`, count + 1);
    return count;
  };
  for (const { runId, pool } of occupants) take(runId, pool);

  const atProvider = new Map<string, number>();
  const hasRoom = (runId: string, agent: Occupant['agent'], limit = Infinity): boolean => {
    const count = atProvider.get(`${runId} ${agent}`) ?? 0;
    atProvider.set(`${runId} ${agent}`, count + 1);
    return count < limit;
  };
  for (const { runId, agent } of occupants) hasRoom(runId, agent);

  let freeChecks = limits.checks - occupants.filter(({ pool }) => pool === 'check').length;
  return candidates
    .filter(({ runId, ready }) => !busy.has(`${runId} ${ready.path}`))
    .sort(mostUrgentFirst)
    .filter(({ runId, ready }) =>
      hasRoom(runId, ready.attempt.provider?.agent, ready.providerLimit),
    )
    .map((candidate) => ({ candidate, turn: take(candidate.runId, candidate.ready.pool) }))
    .sort((a, b) => a.turn - b.turn)
    .filter(({ candidate: { runId, ready }, turn }) =>
      ready.pool === 'check' ? freeChecks-- > 0 : turn < (limits.slots.get(runId) ?? 0),
    )
    .map(({ candidate }) => candidate);
}
