import { Sparkle } from 'lucide-react';
import type { ReactNode } from 'react';
import { cn } from '../lib/cn';

interface SpeechProps {
  who: string;
  isAgent?: boolean;
  /** Stands beside the name. */
  detail?: ReactNode;
  children: ReactNode;
}

/** What one person or agent said in a conversation. */
export const Speech = ({ who, isAgent, detail, children }: SpeechProps) => (
  <article aria-label={who} className="flex gap-2.5">
    <span
      aria-hidden
      className={cn(
        'grid size-6 shrink-0 place-items-center rounded-full text-xs font-medium uppercase',
        isAgent ? 'bg-accent-soft text-accent' : 'bg-hover text-muted',
      )}
    >
      {isAgent ? <Sparkle className="size-3.5" /> : [...who][0]}
    </span>
    <div className="flex min-w-0 flex-1 flex-col gap-0.5 wrap-anywhere">
      <p className="flex min-h-6 flex-wrap items-baseline gap-x-2 text-xs/6 text-muted">
        <span className="text-sm font-medium text-ink">{who}</span>
        {detail}
      </p>
      {children}
    </div>
  </article>
);

export const Words = ({ children }: { children: string }) => (
  <p className="text-base whitespace-pre-wrap">{children}</p>
);
