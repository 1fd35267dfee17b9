import { ChevronRight } from 'lucide-react';
import { isWithin } from '@/server/model/run/step-path';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { useStepName } from '../lib/names';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import type { Run } from '../lib/trpc';
import { GateTrack } from '../pipelines/gate-track';
import { Card } from '../ui/card';
import { Link } from '../ui/link';
import { type Counts, RING_ORDER, Ring } from '../ui/ring';
import { STATUSES, StatusIcon } from '../ui/status';
import { RUN_STATS } from './run-stats';

const text = defineText({ steps: say('Steps of the run', '运行步骤') });

function Steps({ run }: { run: Run }) {
  const t = useText(text);
  const show = useMessage();
  const stepName = useStepName();
  return (
    <ol
      aria-label={t('steps')}
      className="flex flex-wrap items-center gap-y-1 border-t px-2.5 py-1.5"
    >
      {run.steps.map(({ id, path, status, reason }, index) => (
        <li key={path} className="flex items-center">
          {index > 0 && <ChevronRight className="size-3 text-muted max-sm:hidden" />}
          <Link
            href={
              run.stories.some((story) => isWithin(story.path, path))
                ? `${routes.run(run.id)}?view=board`
                : routes.step(run.id, path)
            }
            title={reason && show(reason)}
            className="flex h-7 items-center gap-1.5 rounded-md px-1.5 hover:bg-hover"
          >
            <StatusIcon status={status} className="size-3.5" />
            {stepName(id)}
          </Link>
        </li>
      ))}
    </ol>
  );
}

export function RunSummary({ run }: { run: Run }) {
  const show = useMessage();
  const counts: Counts = {};
  for (const { status } of run.stories) counts[status] = (counts[status] ?? 0) + 1;
  return (
    <Card>
      <div className="flex flex-wrap items-center gap-x-10 gap-y-4 p-4">
        {run.stories.length > 0 && (
          <div className="flex min-w-56 items-center gap-5">
            <Ring size={80} counts={counts}>
              <span className="text-lg font-semibold tabular-nums">{counts.done ?? 0}</span>
              <span
                className={cn(
                  'text-xs text-muted tabular-nums',
                  run.stories.length > 99 && '-mt-1 block',
                )}
              >
                /{run.stories.length}
              </span>
            </Ring>
            <ul className="grid grid-flow-col grid-rows-[repeat(4,auto)] content-center gap-x-4 text-xs/5">
              {RING_ORDER.filter((status) => counts[status]).map((status) => (
                <li key={status} className="flex items-center gap-1.5">
                  <span aria-hidden>
                    <StatusIcon status={status} className="size-3.5" />
                  </span>
                  <span className="font-medium tabular-nums">{counts[status]}</span>
                  <span className="text-muted">{show(STATUSES[status].word)}</span>
                </li>
              ))}
            </ul>
          </div>
        )}
        <dl className="grid flex-1 basis-md grid-cols-[repeat(auto-fit,minmax(6.5rem,1fr))] gap-4">
          {RUN_STATS.map((Stat, index) => (
            <Stat key={index} run={run} />
          ))}
        </dl>
      </div>
      {run.proof && <p className="border-t px-4 py-2 font-medium">{show(run.proof)}</p>}
      {run.track.length > 0 ? <GateTrack run={run} /> : <Steps run={run} />}
    </Card>
  );
}
