import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { cn } from '../lib/cn';

interface DisclosureProps {
  summary: ReactNode;
  defaultOpen?: boolean;
  className?: string;
  summaryClassName?: string;
  children: ReactNode;
}

/** Its content is rendered only while it is open. */
export function Disclosure({
  summary,
  defaultOpen = false,
  className,
  summaryClassName,
  children,
}: DisclosureProps) {
  const [open, setOpen] = useState(defaultOpen);
  return (
    <details
      open={open}
      onToggle={(event) => setOpen(event.currentTarget.open)}
      className={cn('min-w-0', className)}
    >
      <summary className={cn('flex items-center gap-2 -outline-offset-2', summaryClassName)}>
        <ChevronRight
          className={cn('size-3.5 text-muted transition-transform', open && 'rotate-90')}
        />
        {summary}
      </summary>
      {open && children}
    </details>
  );
}
