import type { Writer } from '../../model/protocol/job';
import { isWithin } from '../../model/run/step-path';
import { storyStates } from '../../stories/progress';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';

/** The agents that handed in code. After a fallback, they are not those that the settings name. */
export async function writersOf(
  { db }: Control,
  { id, snapshot, decision }: LiveRun,
): Promise<Writer[]> {
  const writing = Object.entries(snapshot.definitions.skills)
    .filter(([, { effect }]) => effect === 'write')
    .map(([name]) => name);
  const attempts = await db.attempt.findMany({
    where: {
      runId: id,
      skill: { in: writing },
      agent: { not: null },
      ending: { in: ['passed', 'failed'] },
    },
    select: { agent: true, model: true, path: true },
    distinct: ['agent', 'model', 'path'],
    orderBy: { createdAt: 'asc' },
  });
  const stories = storyStates(decision.steps);
  return attempts.map(({ agent, model, path }) => ({
    name: model ? `${agent} (${model})` : `${agent}`,
    storyId: stories.find((story) => isWithin(path, story.path))?.item?.id,
  }));
}
