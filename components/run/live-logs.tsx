import { SquareTerminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { say } from '@/server/text/message';
import { usePathName } from '../lib/names';
import { defineText, useText } from '../lib/text';
import type { Run } from '../lib/trpc';
import { setSearch, useUrlState } from '../lib/url-state';
import { LogView } from '../log/log-view';
import { Empty, Loaded } from '../ui/states';
import { StatusIcon } from '../ui/status';
import { Elapsed } from '../ui/time';
import { type AttemptBrief, attemptStatus, useAttempts } from './attempts';

const text = defineText({
  title: say('Live logs', '实时日志'),
  none: say('Nothing has run yet', '还没有任何步骤运行'),
});

const RECENT = 12;

interface Place {
  run: Run;
  /** The view of the run that the logs are in. */
  view: string;
}

function Logs({ run, view, attempts }: Place & { attempts: AttemptBrief[] }) {
  const t = useText(text);
  const pathName = usePathName();
  const [chosen] = useUrlState('log');
  // In the address, the choice outlasts the end of its step and of the run.
  const choose = (log: string): void => setSearch({ view, log });
  const live = attempts.filter(({ status }) => status !== 'ended');
  const recent = attempts
    .filter(({ status }) => status === 'ended')
    .toReversed()
    .filter(({ id }, index) => index < RECENT || id === chosen);
  const listed = [...live, ...recent];
  // Until the reader chooses, it shows the agent that has been at work longest.
  const shown =
    listed.find(({ id }) => id === chosen) ??
    live.find(({ pool }) => pool === 'agent') ??
    listed[0];
  if (!shown) return <Empty icon={<SquareTerminal />} title={t('none')} />;
  return (
    <section aria-label={t('title')} className="flex flex-col gap-3 md:flex-row">
      <ul className="flex shrink-0 gap-0.5 overflow-auto md:max-h-104 md:w-60 md:flex-col">
        {listed.map((attempt) => (
          <li key={attempt.id}>
            <button
              type="button"
              aria-current={attempt === shown}
              onClick={() => choose(attempt.id)}
              className="flex h-8 w-full items-center gap-2 rounded-md px-2 whitespace-nowrap -outline-offset-2 hover:bg-subtle aria-current:bg-hover aria-current:font-medium"
            >
              <StatusIcon status={attemptStatus(attempt)} className="size-3.5" />
              <span className="mr-auto truncate">{pathName(attempt.path)}</span>
              <span className="text-xs font-normal text-muted">
                <Elapsed from={attempt.startedAt} to={attempt.endedAt} />
              </span>
            </button>
          </li>
        ))}
      </ul>
      <LogView
        key={shown.id}
        runId={run.id}
        attempt={shown}
        onUse={() => choose(shown.id)}
        className="h-104 md:flex-1"
      />
    </section>
  );
}

export const LiveLogs = (place: Place) => (
  <Loaded query={useAttempts(place.run.id)}>
    {(attempts) => <Logs {...place} attempts={attempts} />}
  </Loaded>
);

/** Puts the logs below a view while the run is at work, or for as long as one is being read. */
export function WithLiveLogs({ children, ...place }: Place & { children: ReactNode }) {
  const [chosen] = useUrlState('log');
  return (
    <div className="flex flex-col gap-6">
      {children}
      {(place.run.status === 'running' || chosen) && <LiveLogs {...place} />}
    </div>
  );
}
