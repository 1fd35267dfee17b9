import { setTimeout as sleep } from 'node:timers/promises';
import { Semaphore } from 'async-mutex';
import { findNetworkSupport } from '../../system/sandbox/network-support';
import type { Attempt } from '../attempt/context';
import type { Execution } from './verdict';

const PORT_TAKEN =
  /EADDRINUSE|address (?:already )?in use|port \d+ (?:is|was) (?:already )?in use|is already used/i;
/** An agent's own test run may hold the port, and takes no turn. */
const WAITS_MS = [0, 5000, 30_000];

/** A check takes one place. One that must run alone takes them all. */
const PLACES = 10_000;
const places = new Semaphore(PLACES);
/** The projects whose checks are known to listen on a fixed port. */
const takeTurns = new Set<string>();

const collided = ({ exitCode, output, tests }: Execution): boolean =>
  exitCode !== 0 &&
  [output, ...tests.map(({ message }) => message ?? '')].some((text) => PORT_TAKEN.test(text));

/**
 * Where checks share the host's network, one that finds its port taken is run again alone, and so
 * are the project's later ones. Only that last execution is judged.
 */
export async function withoutPortCollisions(
  { job, log, stopped }: Attempt,
  execute: () => Promise<Execution>,
): Promise<Execution> {
  if ((await findNetworkSupport()).kind === 'private') return execute();
  let execution = await places.runExclusive(execute, takeTurns.has(job.projectId) ? PLACES : 1);
  for (const waitMs of WAITS_MS) {
    if (!collided(execution)) break;
    log.note('A port was taken, so this check runs again while no other does.');
    await sleep(waitMs, undefined, { signal: stopped });
    execution = await places.runExclusive(execute, PLACES);
    if (!collided(execution)) takeTurns.add(job.projectId);
  }
  return execution;
}
