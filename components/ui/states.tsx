import type { ReactNode } from 'react';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { errorCode } from '../lib/trpc';
import { Button } from './button';
import { ErrorNotice } from './notice';

const text = defineText({
  loading: say('Loading', '加载中'),
  again: say('Try again', '重试'),
  home: say('Go to the home page', '返回首页'),
});

export function Empty({
  icon,
  title,
  children,
  actions,
  className,
}: {
  icon?: ReactNode;
  title: string;
  children?: ReactNode;
  actions?: ReactNode;
  className?: string;
}) {
  return (
    <div
      className={cn(
        'flex flex-col items-center gap-1 rounded-lg border border-dashed px-6 py-10 text-center',
        className,
      )}
    >
      {icon && <span className="mb-2 rounded-lg bg-hover p-2 text-muted">{icon}</span>}
      <p className="font-medium">{title}</p>
      {children && <p className="max-w-md text-muted">{children}</p>}
      {actions && <div className="mt-3 flex flex-wrap justify-center gap-2">{actions}</div>}
    </div>
  );
}

export function Loading() {
  const t = useText(text);
  return (
    <div
      role="status"
      aria-busy
      aria-label={t('loading')}
      className="flex animate-pulse flex-col gap-3 py-2"
    >
      {['w-1/3', 'w-full', 'w-4/5'].map((width) => (
        <div key={width} className={cn('h-4 rounded bg-hover', width)} />
      ))}
    </div>
  );
}

interface LoadedProps<Data> {
  query: { data: Data; error: unknown; refetch(): unknown };
  children(data: NonNullable<Data>): ReactNode;
}

/** A query's loading and error states. What was already read stays in view through an outage. */
export function Loaded<Data>({ query: { data, error, refetch }, children }: LoadedProps<Data>) {
  const t = useText(text);
  if (data !== undefined && data !== null && errorCode(error) !== 'NOT_FOUND') {
    return children(data);
  }
  if (!error) return <Loading />;
  const isFinal = errorCode(error) === 'NOT_FOUND' || errorCode(error) === 'FORBIDDEN';
  const wayOut = isFinal ? (
    <Button asChild size="small">
      <a href={routes.home}>{t('home')}</a>
    </Button>
  ) : (
    <Button size="small" onClick={() => refetch()}>
      {t('again')}
    </Button>
  );
  return <ErrorNotice error={error} actions={wayOut} />;
}
