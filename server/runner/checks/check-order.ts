import type { Check } from './run-check';

/** A quicker check is done before another checkout would be ready. */
const WORTH_A_LANE_MS = 1000;

/** How long these took on the base branch. Of a test check that is narrowed, little is known. */
export const usualMs = (checks: Check[]): number =>
  checks.reduce(
    (sum, { baseline, narrowed }) =>
      sum + Math.min(baseline?.milliseconds ?? 0, narrowed ? WORTH_A_LANE_MS : Infinity),
    0,
  );

/**
 * Sequences that can each run in a checkout of their own. A check stands alone until one has left
 * files behind, as a build does: the rest may read those, so they keep their order, and come last.
 */
export function inSequences(checks: Check[]): Check[][] {
  const firstWriter = checks.findIndex(({ baseline }) => baseline?.leavesFiles !== false);
  const alone = firstWriter < 0 ? checks : checks.slice(0, firstWriter);
  const rest = checks.slice(alone.length);
  const cheapestFirst = alone.map((check) => [check]).sort((a, b) => usualMs(a) - usualMs(b));
  return rest.length > 0 ? [...cheapestFirst, rest] : cheapestFirst;
}

/** In how many checkouts at once the sequences run. */
export function lanesFor(sequences: Check[][], idleCores: number): number {
  const long = sequences.filter((sequence) => usualMs(sequence) >= WORTH_A_LANE_MS);
  return Math.max(1, Math.min(long.length, idleCores));
}
