import { LayoutList } from 'lucide-react';
import { Fragment, type ReactNode, useEffect, useRef } from 'react';
import { say } from '@/server/text/message';
import { useKey } from '../lib/keys';
import { useStepName } from '../lib/names';
import { defineText, useMessage, useText } from '../lib/text';
import type { Attempt, StepDetail } from '../lib/trpc';
import { setSearch } from '../lib/url-state';
import { attemptStatus } from '../run/attempts';
import { StatusIcon } from '../ui/status';
import { Elapsed } from '../ui/time';

const text = defineText({
  label: say('Steps and rounds', '步骤与轮次'),
  overview: say('Overview', '概览'),
  round: say('Round {round}', '第 {round} 轮'),
  next: say('Still to come', '后续步骤'),
});

export const OVERVIEW = 'overview';

const ROW =
  'flex h-8 shrink-0 items-center gap-2 rounded-md px-2 whitespace-nowrap [&>svg]:size-3.5';

const Heading = ({ children }: { children: ReactNode }) => (
  <p className="shrink-0 self-center px-2 text-xs font-medium text-muted md:mt-3 md:mb-1 md:self-start">
    {children}
  </p>
);

/**
 * Choosing a running attempt pins its log, so that the view does not change under the reader when
 * it ends.
 */
export const chooseAttempt = (
  attempt: Attempt | undefined,
  tab = attempt?.status === 'ended' ? undefined : attempt && 'log',
): void => setSearch({ attempt: attempt?.id ?? OVERVIEW, tab, line: undefined });

export function StepRail({ step, chosen }: { step: StepDetail; chosen: Attempt | undefined }) {
  const t = useText(text);
  const show = useMessage();
  const stepName = useStepName();
  const entries = [undefined, ...step.attempts];
  const move = (by: number): void =>
    chooseAttempt(entries[Math.min(entries.length - 1, Math.max(0, entries.indexOf(chosen) + by))]);
  const rail = useRef<HTMLElement>(null);
  // On a phone the rail scrolls sideways, and the chosen step may be out of view.
  useEffect(() => {
    const left = rail.current?.querySelector<HTMLElement>('[aria-current=true]')?.offsetLeft ?? 0;
    rail.current?.scrollTo({ left: left - rail.current.clientWidth / 2 });
  }, [chosen?.id]);
  useKey('j', () => move(1));
  useKey('k', () => move(-1));
  const coming = step.steps.filter(
    ({ status }) => status === 'pending' || status === 'waiting' || status === 'ready',
  );
  const nameOf = ({ path }: Attempt): string =>
    path === step.path
      ? stepName(step.id)
      : path
          .slice(step.path.length + 1)
          .split('/')
          .map(stepName)
          .join(' · ');
  const choice = (attempt: Attempt | undefined, children: ReactNode) => (
    <button
      type="button"
      aria-current={attempt === chosen}
      onClick={() => chooseAttempt(attempt)}
      className={`${ROW} -outline-offset-2 hover:bg-subtle aria-current:bg-hover aria-current:font-medium`}
    >
      {children}
    </button>
  );
  return (
    <nav
      ref={rail}
      aria-label={t('label')}
      className="flex shrink-0 gap-px overflow-auto md:sticky md:top-16 md:max-h-[calc(100dvh-5rem)] md:w-52 md:flex-col md:self-start"
    >
      {choice(
        undefined,
        <>
          <LayoutList className="text-muted" />
          {t('overview')}
        </>,
      )}
      {step.attempts.map((attempt, index) => (
        <Fragment key={attempt.id}>
          {attempt.round !== step.attempts[index - 1]?.round && (
            <Heading>{t('round', { round: attempt.round })}</Heading>
          )}
          {choice(
            attempt,
            <>
              <StatusIcon status={attemptStatus(attempt)} />
              <span className="mr-auto truncate">{nameOf(attempt)}</span>
              <span className="text-xs font-normal text-muted">
                <Elapsed from={attempt.startedAt ?? attempt.createdAt} to={attempt.endedAt} />
              </span>
            </>,
          )}
        </Fragment>
      ))}
      {coming.length > 0 && <Heading>{t('next')}</Heading>}
      {coming.map(({ id, path, status, reason }) => (
        <p key={path} title={reason && show(reason)} className={`${ROW} text-muted`}>
          <StatusIcon status={status} />
          {stepName(id)}
        </p>
      ))}
    </nav>
  );
}
