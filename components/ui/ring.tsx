import type { ReactNode } from 'react';
import type { StoryCounts } from '@/server/stories/story-status';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { defineText, useText } from '../lib/text';
import { STATUSES, TONE_TEXT } from './status';

const text = defineText({
  progress: say('{done} of {total} stories done', '{total} 个故事中已完成 {done} 个'),
});

export type Counts = StoryCounts;
const RING_ORDER = [
  'done',
  'running',
  'gate',
  'question',
  'blocked',
  'skipped',
  'cancelled',
  'waiting',
] as const;

export const totalOf = (counts: Counts): number =>
  Object.values(counts).reduce((sum, count) => sum + count, 0);

/** A run's stories, divided by state. */
export function Ring({
  counts,
  size,
  children,
}: {
  counts: Counts;
  size: number;
  children?: ReactNode;
}) {
  const t = useText(text);
  const total = totalOf(counts);
  const width = Math.max(2.5, size / 11);
  const circle = {
    cx: size / 2,
    cy: size / 2,
    r: (size - width) / 2,
    fill: 'none',
    strokeWidth: width,
    pathLength: 100,
  };
  const shares = RING_ORDER.map((status) => (100 * (counts[status] ?? 0)) / (total || 1));
  return (
    <span
      role="img"
      aria-label={t('progress', { done: counts.done ?? 0, total })}
      className="relative inline-grid shrink-0 place-items-center"
    >
      <svg width={size} height={size} className="-rotate-90">
        <circle {...circle} className="stroke-muted/25" />
        {RING_ORDER.map((status, index) => {
          const [share = 0, start] = [
            shares[index],
            shares.slice(0, index).reduce((sum, each) => sum + each, 0),
          ];
          const length = share < 100 ? Math.max(share / 2, share - 1) : share;
          const color =
            status === 'waiting' ? 'text-transparent' : TONE_TEXT[STATUSES[status].tone];
          return (
            <circle
              key={status}
              {...circle}
              strokeDasharray={`${length} 100`}
              strokeDashoffset={-start}
              className={cn(
                'stroke-current transition-[stroke-dasharray,stroke-dashoffset] duration-500',
                color,
              )}
            />
          );
        })}
      </svg>
      <span className="absolute text-center">{children}</span>
    </span>
  );
}
