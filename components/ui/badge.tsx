import type { ComponentProps } from 'react';
import { cn } from '../lib/cn';

export const TONES = {
  neutral: 'bg-hover text-muted',
  accent: 'bg-accent-soft text-accent',
  good: 'bg-good-soft text-good',
  warn: 'bg-warn-soft text-warn',
  bad: 'bg-bad-soft text-bad',
};
export type Tone = keyof typeof TONES;

export const Badge = ({
  tone = 'neutral',
  className,
  ...props
}: ComponentProps<'span'> & { tone?: Tone }) => (
  <span
    className={cn(
      'inline-flex h-5 shrink-0 items-center gap-1 rounded-full px-2 text-xs font-medium whitespace-nowrap [&_svg]:size-3',
      TONES[tone],
      className,
    )}
    {...props}
  />
);

export const Kbd = ({ className, ...props }: ComponentProps<'kbd'>) => (
  <kbd
    className={cn(
      'inline-flex h-5 min-w-5 items-center justify-center rounded border bg-surface px-1 font-sans text-[11px] text-muted',
      className,
    )}
    {...props}
  />
);

export const Code = ({ className, ...props }: ComponentProps<'code'>) => (
  <code className={cn('font-mono text-xs wrap-anywhere text-muted', className)} {...props} />
);
