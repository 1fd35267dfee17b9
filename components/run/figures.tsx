import type { ReactNode } from 'react';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { useFormat } from '../lib/format';
import { defineText, useMessage, useText } from '../lib/text';
import type { Run } from '../lib/trpc';
import { type Counts, Ring, totalOf } from '../ui/ring';
import { STATUSES, TONE_TEXT } from '../ui/status';

const text = defineText({
  figures: say('Figures', '统计'),
  done: say('{done} of {total} done', '已完成 {done} / {total}'),
  tokens: say('{count} tokens', '{count} token'),
  tokensDetail: say(
    '{input} in and {output} out. The {cached} read from the cache are not counted.',
    '输入 {input}，输出 {output}。读取缓存的 {cached} 不计在内。',
  ),
  ofBudget: say('{used} of {budget}', '{used} / {budget}'),
  unpriced: say(
    '{count, plural, one {# attempt} other {# attempts}} reported no cost',
    '{count} 次尝试未报告费用',
  ),
});

const NEARLY_SPENT = 0.8;
const NOTABLE = ['blocked', 'skipped', 'cancelled'] as const;

/** One line of figures. One that has nothing to say renders nothing. */
export const Figures = ({ children }: { children: ReactNode }) => (
  <ul
    aria-label={useText(text)('figures')}
    className="flex flex-wrap items-center gap-x-4 gap-y-1 text-muted tabular-nums"
  >
    {children}
  </ul>
);

export function StoryCounts({ counts }: { counts: Counts }) {
  const t = useText(text);
  const show = useMessage();
  const total = totalOf(counts);
  return (
    total > 0 && (
      <>
        <li className="flex items-center gap-2 font-medium text-ink">
          <Ring size={18} counts={counts} />
          {t('done', { done: counts.done ?? 0, total })}
        </li>
        {NOTABLE.filter((status) => counts[status]).map((status) => (
          <li key={status} className={TONE_TEXT[STATUSES[status].tone]}>
            {counts[status]} {show(STATUSES[status].word).toLowerCase()}
          </li>
        ))}
      </>
    )
  );
}

interface UsageProps {
  usage: Run['usage'];
  budget?: number;
}

export function Tokens({ usage, budget = Infinity }: UsageProps) {
  const t = useText(text);
  const { compact } = useFormat();
  if (!usage.tokens) return null;
  const used = compact(usage.tokens);
  const isNearlySpent = usage.tokens >= NEARLY_SPENT * budget;
  const detail = t('tokensDetail', {
    input: compact(usage.inputTokens ?? 0),
    output: compact(usage.outputTokens ?? 0),
    cached: compact(usage.cachedTokens ?? 0),
  });
  return (
    <li title={detail} className={cn(isNearlySpent && 'text-warn')}>
      {t('tokens', {
        count: isNearlySpent ? t('ofBudget', { used, budget: compact(budget) }) : used,
      })}
    </li>
  );
}

export function Cost({ usage: { costUsd, unpriced }, budget }: UsageProps) {
  const t = useText(text);
  const { dollars } = useFormat();
  if (costUsd === null) return null;
  const used = `${unpriced > 0 ? '≥ ' : ''}${dollars(costUsd)}`;
  return (
    <li
      title={unpriced > 0 ? t('unpriced', { count: unpriced }) : undefined}
      className={cn(budget && costUsd >= NEARLY_SPENT * budget && 'text-warn')}
    >
      {budget ? t('ofBudget', { used, budget: dollars(budget).replace(/\.00$/, '') }) : used}
    </li>
  );
}
