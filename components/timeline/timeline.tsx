import { ChartGantt } from 'lucide-react';
import { useNow } from 'next-intl';
import { useRouter } from 'next/navigation';
import { lastSegment } from '@/server/model/run/step-path';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { useFormat } from '../lib/format';
import { usePathName, useStepName } from '../lib/names';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import type { Run } from '../lib/trpc';
import { type AttemptBrief, attemptStatus, useAttempts } from '../run/attempts';
import { pageOfStep } from '../run/event-list';
import { Lazily } from '../ui/lazily';
import { Link } from '../ui/link';
import { Empty, Loaded } from '../ui/states';
import { STATUSES } from '../ui/status';
import { type Interval, timeScale } from './scale';

const text = defineText({
  none: say('Nothing has run yet', '还没有任何步骤运行'),
  spent: say('Where the time went', '时间花在哪里'),
  idle: say('Idle for {time}', '空闲 {time}'),
  agent: say('Agent', '智能体'),
  harness: say('Harness', '系统'),
  failed: say('Failed', '未通过'),
  gap: say('Idle, shortened', '空闲（已压缩）'),
});

const LOOKS = {
  agent: 'bg-accent-solid text-white',
  harness: 'bg-line-strong text-ink',
  failed: 'bg-bad text-surface',
  gap: 'bg-warn-soft',
};
function lookOf({ pool, outcome }: AttemptBrief) {
  if (outcome && outcome.kind !== 'passed' && outcome.kind !== 'asked') return 'failed';
  return pool === 'agent' ? 'agent' : 'harness';
}

type Bar = AttemptBrief & Interval;

function TimeSpent({ bars }: { bars: Bar[] }) {
  const t = useText(text);
  const format = useFormat();
  const stepName = useStepName();
  const steps = [...Map.groupBy(bars, ({ path }) => lastSegment(path))].map(([step, own]) => ({
    step,
    pool: own[0]?.pool,
    time: own.reduce((sum, { from, to }) => sum + to - from, 0),
  }));
  const longest = Math.max(1, ...steps.map(({ time }) => time));
  return (
    <section
      aria-label={t('spent')}
      className="flex shrink-0 flex-col gap-2 rounded-lg border p-3 max-xl:order-first xl:sticky xl:top-16 xl:w-64 xl:self-start"
    >
      <h2 className="font-medium">{t('spent')}</h2>
      {steps
        .toSorted((a, b) => b.time - a.time)
        .map(({ step, pool, time }) => (
          <div
            key={step}
            className="grid grid-cols-[4.5rem_1fr_3.75rem] items-center gap-2 text-xs"
          >
            <span className="truncate">{stepName(step)}</span>
            <span
              className={cn(
                'h-1.5 min-w-0.5 rounded-full',
                LOOKS[pool === 'agent' ? 'agent' : 'harness'],
              )}
              style={{ width: `${(100 * time) / longest}%` }}
            />
            <span className="text-right whitespace-nowrap text-muted tabular-nums">
              {format.duration(time)}
            </span>
          </div>
        ))}
    </section>
  );
}

function Chart({ run, attempts }: { run: Run; attempts: AttemptBrief[] }) {
  const t = useText(text);
  const show = useMessage();
  const format = useFormat();
  const stepName = useStepName();
  const pathName = usePathName();
  const router = useRouter();
  const now = useNow({ updateInterval: run.status === 'running' ? 2000 : undefined }).getTime();
  const bars = attempts.map((attempt) => ({
    ...attempt,
    from: attempt.startedAt,
    to: attempt.endedAt ?? Math.max(now, attempt.startedAt),
  }));
  const scale = timeScale(bars);
  const place = ({ from, to }: Interval) => ({
    left: `${100 * scale.at(from)}%`,
    width: `${100 * (scale.at(to) - scale.at(from))}%`,
  });
  const lane = ([path, own]: [string, Bar[]]) => (
    <div key={path} className="flex h-7 items-center">
      <Link
        href={routes.step(run.id, path)}
        className="w-28 shrink-0 truncate px-3 text-xs/6 hover:underline"
      >
        {pathName(path)}
      </Link>
      <div className="pointer-events-none relative h-5 flex-1">
        {own.map((bar) => (
          <span
            key={bar.id}
            title={`${pathName(bar.path)} · ${show(STATUSES[attemptStatus(bar)].word)} · ${format.duration(bar.to - bar.from)}`}
            onClick={() => router.push(routes.step(run.id, path, { attempt: bar.id }))}
            className={cn(
              '@container pointer-events-auto absolute inset-y-0 min-w-[3px] cursor-pointer overflow-hidden rounded-[3px] border-r border-surface text-[11px]/5 hover:brightness-110',
              LOOKS[lookOf(bar)],
            )}
            style={place(bar)}
          >
            <span className="hidden truncate px-1 @min-[2.75rem]:block">
              {stepName(lastSegment(bar.path))}
            </span>
          </span>
        ))}
      </div>
    </div>
  );
  if (bars.length === 0) return <Empty icon={<ChartGantt />} title={t('none')} />;
  return (
    <div className="flex flex-col gap-4 xl:flex-row">
      <div className="flex min-w-0 flex-1 flex-col gap-2">
        <div className="overflow-x-auto rounded-lg border">
          <div className="relative py-1.5 pr-3">
            <p className="ml-28 flex justify-between pb-1 text-xs text-muted tabular-nums">
              <span>
                {format.moment(bars.reduce((first, { from }) => Math.min(first, from), Infinity))}
              </span>
              <span>{format.moment(bars.reduce((last, { to }) => Math.max(last, to), 0))}</span>
            </p>
            <div className="absolute top-6 right-3 bottom-0 left-28">
              {scale.gaps.map((gap) => (
                <span
                  key={gap.from}
                  title={t('idle', { time: format.duration(gap.to - gap.from) })}
                  className={cn('absolute inset-y-0', LOOKS.gap)}
                  style={place(gap)}
                />
              ))}
            </div>
            <Lazily
              items={[...Map.groupBy(bars, ({ path }) => pageOfStep(path))]}
              batch={30}
              heightOf={() => 28}
            >
              {(batch) => batch.map(lane)}
            </Lazily>
          </div>
        </div>
        <p className="flex flex-wrap gap-x-4 text-xs text-muted">
          {(['agent', 'harness', 'failed', 'gap'] as const).map((look) => (
            <span key={look} className="flex items-center gap-1.5">
              <span className={cn('size-2.5 rounded-xs', LOOKS[look])} />
              {t(look)}
            </span>
          ))}
        </p>
      </div>
      <TimeSpent bars={bars} />
    </div>
  );
}

export const Timeline = ({ run }: { run: Run }) => (
  <Loaded query={useAttempts(run.id)}>
    {(attempts) => <Chart run={run} attempts={attempts} />}
  </Loaded>
);
