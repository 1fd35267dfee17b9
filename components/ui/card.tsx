import { type ComponentProps, type ReactNode, useId } from 'react';
import { cn } from '../lib/cn';

export const Card = ({ className, ...props }: ComponentProps<'div'>) => (
  <div className={cn('min-w-0 rounded-lg border bg-surface', className)} {...props} />
);

interface SectionProps {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  id?: string;
  className?: string;
  children: ReactNode;
}

/** A titled part of a page, and a region by that name. */
export function Section({ title, description, actions, id, className, children }: SectionProps) {
  const titleId = useId();
  return (
    <section
      id={id}
      aria-labelledby={titleId}
      className={cn('flex min-w-0 flex-col gap-3', className)}
    >
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <div className="min-w-0">
          <h2 id={titleId} className="text-base font-semibold">
            {title}
          </h2>
          {description && <p className="text-muted">{description}</p>}
        </div>
        {actions && <div className="flex items-center gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

/** Rows with a line between them. */
export const List = ({ className, ...props }: ComponentProps<'ul'>) => (
  <ul
    className={cn('min-w-0 divide-y overflow-hidden rounded-lg border bg-surface', className)}
    {...props}
  />
);
