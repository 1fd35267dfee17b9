import type { Pool } from '../../model/definitions/skill';
import type { Control } from '../core/control';
import { loadRun } from '../core/live-run';

export interface Placed {
  projectId: string;
  labels: string[];
  lane: string;
}

/** Adds to each attempt what decides which runners can take it. */
export async function withLanes<T extends { runId: string; skill: string; pool: Pool }>(
  control: Control,
  attempts: T[],
): Promise<(T & Placed)[]> {
  const runs = new Map(
    await Promise.all(
      [...new Set(attempts.map(({ runId }) => runId))].map(
        async (id) => [id, await loadRun(control, id)] as const,
      ),
    ),
  );
  return attempts.map((attempt) => {
    const run = runs.get(attempt.runId);
    const labels = (run?.snapshot.definitions.skills[attempt.skill]?.labels ?? []).toSorted();
    return {
      ...attempt,
      projectId: run?.projectId ?? '',
      labels,
      lane: [attempt.pool, ...labels].join('+'),
    };
  });
}
