import type { Pool } from '../../model/definitions/skill';
import type { Ready } from '../evaluate/evaluation';

export interface Candidate {
  runId: string;
  ready: Ready;
  credential?: string;
}

/** An attempt that holds a slot. One that is being stopped still does. */
export interface Occupant {
  runId: string;
  path: string;
  pool: Pool;
  agent?: string | null;
  lands?: boolean;
  credential?: string;
}

export interface Limits {
  /** Agents at once, and commands at once, for each run. */
  slots: ReadonlyMap<string, number>;
  /**
   * Checks at once, over all runs. Landings have as many slots again, so that a whole suite keeps no
   * quick check waiting.
   */
  checks: number;
  /** Agents at once over all runs, for each credential whose provider has shown a limit. */
  credentials?: ReadonlyMap<string, number>;
}

const mostUrgentFirst = ({ ready: a }: Candidate, { ready: b }: Candidate): number =>
  b.remaining - a.remaining || a.priority - b.priority;

/**
 * Whether a run's whole suite costs it no time now: no other check wants a slot, and agents queue
 * for theirs, so a validator would have to wait anyway.
 */
export function hasTimeForSuite(
  ready: readonly Ready[],
  { otherChecks, slots }: { otherChecks: number; slots: number },
): boolean {
  const waiting = (wanted: Pool): number => ready.filter(({ pool }) => pool === wanted).length;
  return otherChecks + waiting('check') === 0 && waiting('agent') >= slots;
}

/** How many slots are taken under each key. */
class Tally {
  private readonly counts = new Map<string, number>();

  count(key: string): number {
    return this.counts.get(key) ?? 0;
  }

  add(key: string): void {
    this.counts.set(key, this.count(key) + 1);
  }
}

/**
 * Those whose agent has room, each with its turn: how many slots of that pool its run would hold
 * before it.
 */
function inFairOrder(
  candidates: Candidate[],
  occupants: readonly Occupant[],
): (Candidate & { turn: number })[] {
  const inPool = new Tally();
  const atAgent = new Tally();
  for (const { runId, pool, agent } of occupants) {
    inPool.add(`${runId} ${pool}`);
    atAgent.add(`${runId} ${agent}`);
  }
  const withTurns = [];
  for (const candidate of candidates.toSorted(mostUrgentFirst)) {
    const { runId, ready } = candidate;
    const agent = `${runId} ${ready.attempt.provider?.agent}`;
    if (atAgent.count(agent) >= (ready.providerLimit ?? Infinity)) continue;
    withTurns.push({ ...candidate, turn: inPool.count(`${runId} ${ready.pool}`) });
    atAgent.add(agent);
    inPool.add(`${runId} ${ready.pool}`);
  }
  return withTurns.sort((a, b) => a.turn - b.turn);
}

/**
 * Which of the ready steps of all runs get a slot now. Runs take turns, the one that holds least
 * first.
 */
export function admit(
  candidates: readonly Candidate[],
  occupants: readonly Occupant[],
  limits: Limits,
): Candidate[] {
  const occupied = new Set(occupants.map(({ runId, path }) => `${runId} ${path}`));
  const free = candidates.filter(({ runId, ready }) => !occupied.has(`${runId} ${ready.path}`));
  const checks = new Tally();
  for (const { pool, lands } of occupants) {
    if (pool === 'check') checks.add(lands ? 'landing' : 'other');
  }
  const admitted: Candidate[] = [];
  const onCredential = new Tally();
  for (const { credential = '' } of occupants) onCredential.add(credential);
  for (const { runId, ready, credential = '', turn } of inFairOrder(free, occupants)) {
    if (onCredential.count(credential) >= (limits.credentials?.get(credential) ?? Infinity)) {
      continue;
    }
    const kind = ready.attempt.effect === 'lands' ? 'landing' : 'other';
    const hasRoom =
      ready.pool === 'check'
        ? checks.count(kind) < limits.checks
        : turn < (limits.slots.get(runId) ?? 0);
    if (!hasRoom) continue;
    if (ready.pool === 'check') checks.add(kind);
    onCredential.add(credential);
    admitted.push({ runId, ready });
  }
  return admitted;
}
