import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { cn } from '../lib/cn';
import { useMessage } from '../lib/text';
import { errorMessage } from '../lib/trpc';
import { TONES, type Tone } from './badge';

const ICONS = {
  neutral: Info,
  accent: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
};

interface NoticeProps {
  tone?: Tone;
  title?: ReactNode;
  actions?: ReactNode;
  role?: 'alert' | 'status';
  className?: string;
  children?: ReactNode;
}

export function Notice({
  tone = 'neutral',
  title,
  actions,
  role,
  className,
  children,
}: NoticeProps) {
  const Icon = ICONS[tone];
  return (
    <div
      role={role}
      className={cn(
        'flex flex-wrap items-start gap-2.5 rounded-lg px-3 py-2.5',
        TONES[tone],
        className,
      )}
    >
      <Icon className="mt-0.5" />
      <div className="min-w-0 flex-1 basis-48 wrap-anywhere whitespace-pre-wrap text-ink">
        {title && <p className="font-medium">{title}</p>}
        {children}
      </div>
      {actions && (
        <div className="-my-1 flex gap-2 self-center text-ink empty:hidden">{actions}</div>
      )}
    </div>
  );
}

/**
 * Shows nothing without an error. Give its mutation `meta: { quiet: true }`, or the error is also a
 * toast.
 */
export function ErrorNotice({ error, actions }: { error: unknown; actions?: ReactNode }) {
  const show = useMessage();
  return error ? (
    <Notice tone="bad" role="alert" actions={actions}>
      {show(errorMessage(error))}
    </Notice>
  ) : null;
}
