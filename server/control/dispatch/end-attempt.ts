import { recordAttemptEnd } from '../../engine/commands/attempts';
import { nodesOf } from '../../engine/state';
import type { Task } from '../../model/protocol/job';
import { type Outcome, type Usage, usageSchema } from '../../model/run/outcome';
import { type Spend, spendOf } from '../../model/settings/limits';
import type { StoredFile } from '../../store/blobs';
import { type Attempt, json } from '../../store/database';
import type { Control } from '../core/control';
import { changeRun } from '../runs/change-run';

export interface AttemptEnd {
  outcome: Outcome;
  usage?: Usage;
  artifacts?: StoredFile[];
  /** How many of people's messages its agent heard. */
  heard?: number;
}

/** Records an attempt's end, once. Returns false if it had already ended. */
export async function endAttempt(
  control: Control,
  { id, runId, path }: Pick<Attempt, 'id' | 'runId' | 'path'>,
  end: AttemptEnd,
): Promise<boolean> {
  const { outcome, artifacts = [] } = end;
  let recorded = false;
  await changeRun(control, runId, async ({ snapshot }, tx) => {
    const data = {
      status: 'ended' as const,
      endedAt: new Date(),
      outcome: json(outcome),
      ending: outcome.kind === 'error' ? outcome.error : outcome.kind,
      ...end.usage,
    };
    const [attempt] = await tx.attempt.updateManyAndReturn({
      where: { id, status: { not: 'ended' } },
      data,
      select: {
        task: true,
        inputTokens: true,
        outputTokens: true,
        cachedTokens: true,
        costUsd: true,
        charged: true,
      },
    });
    if (!attempt) return {};
    recorded = true;
    const usage = usageSchema.safeParse(attempt).data;
    if (usage) {
      await tx.attempt.updateMany({ where: { id }, data: { charged: json(spendOf(usage)) } });
    }
    const charged = attempt.charged as Spend | null;
    const { group, story, skill } = attempt.task as unknown as Task;
    const usable = 'outputs' in outcome && nodesOf(snapshot.state).leaf(path).attempt?.id === id;
    if (artifacts.length > 0) {
      await tx.artifact.createMany({
        data: artifacts.map((file) => ({ ...file, runId, attemptId: id, group, path, usable })),
      });
    }
    return {
      events: [
        {
          type: 'attemptEnded',
          path,
          attemptId: id,
          outcome: outcome.kind,
          reason: 'reason' in outcome ? outcome.reason : undefined,
        },
      ],
      change: recordAttemptEnd(
        snapshot,
        {
          path,
          story,
          attemptId: id,
          outcome,
          usage,
          charged,
          heard: end.heard,
          skill: snapshot.definitions.skills[skill],
        },
        Date.now(),
        Math.random(),
      ),
    };
  });
  control.signals.send(`log:${id}`, 'queue');
  await control.queue.drop(id);
  return recorded;
}
