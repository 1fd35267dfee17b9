import type { Prisma } from '../../store/generated/client';
import { storyStates, storyView } from '../../stories/progress';
import { countByStatus } from '../../stories/story-status';
import type { Control } from '../core/control';
import { loadRun } from '../core/live-run';
import { setbacksOf, troublesIn } from './setbacks';
import { usageOf } from './usage';

/** Long enough for a weekend. */
const RECENT_MS = 4 * 24 * 3600_000;
const MOST_RUNS = 6;
const MOST_LANDED = 8;
const MOST_TROUBLES = 3;

async function recapOf(control: Control, runId: string) {
  const [{ decision, snapshot }, usage, setbacks] = await Promise.all([
    loadRun(control, runId),
    usageOf(control, runId),
    setbacksOf(control, runId),
  ]);
  const stories = storyStates(decision.steps).map((story) => storyView(story, snapshot.state));
  const landed = stories.filter(({ commit }) => commit);
  const troubles = troublesIn(setbacks);
  return {
    usage,
    counts: countByStatus(stories),
    landed: landed.slice(0, MOST_LANDED).map(({ id, title, path }) => ({ id, title, path })),
    moreLanded: Math.max(0, landed.length - MOST_LANDED),
    troubles: troubles.slice(0, MOST_TROUBLES),
    moreTroubles: Math.max(0, troubles.length - MOST_TROUBLES),
  };
}

/** A question or an hourly schedule must not push the night's run off the page. */
const BUILDS_OR_IS_OPEN = {
  OR: [{ endedAt: null }, { attempts: { some: { itemId: { not: null } } } }],
};

function recentRuns({ db }: Control, where: Prisma.RunWhereInput) {
  const isRecent = [{ endedAt: null }, { endedAt: { gt: new Date(Date.now() - RECENT_MS) } }];
  return db.run.findMany({
    where: { AND: where, trial: false, project: { archived: false }, OR: isRecent },
    orderBy: { createdAt: 'desc' },
    take: MOST_RUNS,
    select: {
      id: true,
      title: true,
      status: true,
      createdAt: true,
      endedAt: true,
      project: { select: { name: true } },
    },
  });
}

/** For someone who comes back: the newest runs that are open or have just ended, in brief. */
export async function recentRecaps(control: Control, among?: string[]) {
  const projectId = { in: among };
  const rows = [
    ...(await recentRuns(control, { projectId, ...BUILDS_OR_IS_OPEN })),
    ...(await recentRuns(control, { projectId, NOT: BUILDS_OR_IS_OPEN })),
  ];
  return Array.fromAsync(rows.slice(0, MOST_RUNS), async ({ createdAt, endedAt, ...row }) => ({
    ...row,
    createdAt: createdAt.getTime(),
    endedAt: endedAt?.getTime(),
    ...(await recapOf(control, row.id)),
  }));
}
