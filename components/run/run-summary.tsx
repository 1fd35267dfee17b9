import { ChevronRight } from 'lucide-react';
import { isWithin } from '@/server/model/run/step-path';
import { say } from '@/server/text/message';
import { useStepName } from '../lib/names';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import type { Run } from '../lib/trpc';
import { GateTrack } from '../pipelines/gate-track';
import { Card } from '../ui/card';
import { Link } from '../ui/link';
import { StatusIcon } from '../ui/status';
import { RunStats } from './run-stats';

const text = defineText({ steps: say('Steps of the run', '运行步骤') });

function Steps({ run }: { run: Run }) {
  const t = useText(text);
  const show = useMessage();
  const stepName = useStepName();
  return (
    <ol aria-label={t('steps')} className="-mx-1.5 flex flex-wrap items-center text-xs">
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
            className="flex h-7 items-center gap-1 rounded-md px-1.5 hover:bg-hover"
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
  const hasTrack = run.track.length > 0;
  // Such a run has its steps in the first tab.
  if (!hasTrack && run.stories.length === 0) return <RunStats run={run} />;
  return (
    <Card>
      <div className="flex min-h-10 flex-wrap items-center justify-between gap-x-6 gap-y-1 px-3 py-1.5">
        <RunStats run={run} />
        {!hasTrack && <Steps run={run} />}
      </div>
      {hasTrack && <GateTrack run={run} />}
    </Card>
  );
}
