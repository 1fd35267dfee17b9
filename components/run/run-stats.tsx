import type { ComponentType, ReactNode } from 'react';
import type { Pool } from '@/server/model/definitions/skill';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { useFormat } from '../lib/format';
import { defineText, useText } from '../lib/text';
import type { Run } from '../lib/trpc';
import { Elapsed } from '../ui/time';
import { useAttempts } from './attempts';
import { estimateTimeLeft } from './time-left';

const text = defineText({
  elapsed: say('Elapsed', '已用时间'),
  left: say('Time left', '剩余时间'),
  about: say('about {time}', '约 {time}'),
  slots: say('Slots in use', '占用名额'),
  slotsDetail: say(
    'Agents at work. Checks have slots of their own.',
    '正在工作的智能体。检查另有名额。',
  ),
  checks: say('+{count, plural, one {# check} other {# checks}}', '+{count} 项检查'),
  tokens: say('Tokens / budget', 'Token / 预算'),
  tokensDetail: say(
    '{input} in, {output} out, {cached} cached',
    '输入 {input}，输出 {output}，缓存 {cached}',
  ),
  cost: say('Cost / budget', '费用 / 预算'),
  unpriced: say(
    '{count, plural, one {# attempt} other {# attempts}} reported no cost',
    '{count} 次尝试未报告费用',
  ),
});

const UNKNOWN = '—';
const NEARLY_SPENT = 0.8;
const MINUTE = 60_000;

const Stat = ({
  label,
  detail,
  children,
}: {
  label: string;
  detail?: string;
  children: ReactNode;
}) => (
  <div title={detail} className="min-w-0">
    <dt className="text-xs text-muted">{label}</dt>
    <dd className="text-[0.9375rem]/6 font-medium tabular-nums">{children}</dd>
  </div>
);

const ElapsedStat = ({ run }: { run: Run }) => (
  <Stat label={useText(text)('elapsed')}>
    <Elapsed from={run.createdAt} to={run.endedAt} />
  </Stat>
);

function TimeLeftStat({ run }: { run: Run }) {
  const t = useText(text);
  const format = useFormat();
  const attempts = useAttempts(run.id);
  const left =
    run.status === 'running' && attempts.data
      ? estimateTimeLeft(run.stories, attempts.data, run.settings.slots, attempts.dataUpdatedAt)
      : undefined;
  return (
    run.status !== 'done' && (
      <Stat label={t('left')}>
        {left === undefined
          ? UNKNOWN
          : t('about', {
              time: format.duration(left > MINUTE ? Math.round(left / MINUTE) * MINUTE : left),
            })}
      </Stat>
    )
  );
}

function SlotsStat({ run }: { run: Run }) {
  const t = useText(text);
  const attempts = useAttempts(run.id).data;
  const held = (wanted: Pool) =>
    attempts?.filter(({ pool, status }) => pool === wanted && status !== 'ended').length;
  if (run.status === 'done') return null;
  const checks = held('check') ?? 0;
  return (
    <Stat label={t('slots')} detail={t('slotsDetail')}>
      {held('agent') ?? UNKNOWN} <span className="text-muted">/ {run.settings.slots}</span>
      {checks > 0 && (
        <span className="ml-1.5 inline-block text-xs font-normal text-muted">
          {t('checks', { count: checks })}
        </span>
      )}
    </Stat>
  );
}

/** What has been used of a budget, as figures and as a bar. */
function Spent({
  used,
  budget,
  write,
  prefix = '',
}: {
  used: number | null;
  budget: number;
  write(amount: number): string;
  prefix?: string;
}) {
  const share = Math.min(1, (used ?? 0) / budget);
  return (
    <span className="relative block w-fit whitespace-nowrap">
      {used === null ? UNKNOWN : prefix + write(used)}{' '}
      <span className="text-xs font-normal text-muted">/ {write(budget)}</span>
      <span className="absolute inset-x-0 -bottom-1 h-[3px] rounded-full bg-line">
        <span
          className={cn(
            'block h-full rounded-full',
            share >= NEARLY_SPENT ? 'bg-warn' : 'bg-accent-solid',
          )}
          style={{ width: `${100 * share}%` }}
        />
      </span>
    </span>
  );
}

function TokensStat({ run: { usage, settings } }: { run: Run }) {
  const t = useText(text);
  const { compact } = useFormat();
  const input = usage.inputTokens ?? 0;
  const output = usage.outputTokens ?? 0;
  const cached = usage.cachedTokens ?? 0;
  return (
    <Stat
      label={t('tokens')}
      detail={t('tokensDetail', {
        input: compact(input),
        output: compact(output),
        cached: compact(cached),
      })}
    >
      <Spent
        used={usage.inputTokens === null ? null : input + output}
        budget={settings.budget.run_tokens}
        write={compact}
      />
    </Stat>
  );
}

function CostStat({ run: { usage, settings } }: { run: Run }) {
  const t = useText(text);
  const { dollars } = useFormat();
  return (
    <Stat
      label={t('cost')}
      detail={usage.unpriced > 0 ? t('unpriced', { count: usage.unpriced }) : undefined}
    >
      <Spent
        used={usage.costUsd}
        budget={settings.budget.run_usd}
        write={(amount) => dollars(amount).replace(/\.00$/, '')}
        prefix={usage.unpriced > 0 ? '≥ ' : ''}
      />
    </Stat>
  );
}

/** The figures beside a run's ring. */
export const RUN_STATS: ComponentType<{ run: Run }>[] = [
  ElapsedStat,
  TimeLeftStat,
  SlotsStat,
  TokensStat,
  CostStat,
];
