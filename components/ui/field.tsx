import { ChevronDown } from 'lucide-react';
import { Switch as RadixSwitch } from 'radix-ui';
import { type ComponentProps, type ReactElement, type ReactNode, cloneElement, useId } from 'react';
import { cn } from '../lib/cn';
import { submitOnModEnter } from '../lib/keys';

const CONTROL =
  'w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 placeholder:text-muted/80 focus-visible:-outline-offset-1 disabled:opacity-50';

export const Input = ({ className, ...props }: ComponentProps<'input'>) => (
  <input autoComplete="off" className={cn(CONTROL, 'h-8', className)} {...props} />
);

export const Textarea = ({ className, ...props }: ComponentProps<'textarea'>) => (
  <textarea
    rows={3}
    onKeyDown={submitOnModEnter}
    className={cn(CONTROL, 'block py-1.5', className)}
    {...props}
  />
);

export const Select = ({ className, ...props }: ComponentProps<'select'>) => (
  <span className={cn('relative block min-w-0', className)}>
    <select className={cn(CONTROL, 'h-8 appearance-none truncate pr-7')} {...props} />
    <ChevronDown className="pointer-events-none absolute top-2 right-2 text-muted" />
  </span>
);

interface Labelled {
  label: ReactNode;
  hint?: ReactNode;
  className?: string;
}

/** Ties a label and a hint to its one control. */
export function Field({
  label,
  hint,
  className,
  children,
}: Labelled & { children: ReactElement<{ id?: string; 'aria-describedby'?: string }> }) {
  const id = useId();
  return (
    <div className={cn('flex min-w-0 flex-col gap-1.5', className)}>
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      {cloneElement(children, { id, 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Checkbox({ label, hint, className, ...props }: Labelled & ComponentProps<'input'>) {
  const id = useId();
  return (
    <div className={cn('flex gap-2.5', className)}>
      <input
        id={id}
        type="checkbox"
        aria-describedby={hint ? `${id}-hint` : undefined}
        className="mt-0.5 size-4 shrink-0 accent-accent-solid"
        {...props}
      />
      <div>
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        {hint && (
          <p id={`${id}-hint`} className="text-xs text-muted">
            {hint}
          </p>
        )}
      </div>
    </div>
  );
}

export function Switch({
  label,
  hint,
  className,
  ...props
}: Labelled & ComponentProps<typeof RadixSwitch.Root>) {
  const id = useId();
  return (
    <div className={cn('flex items-center justify-between gap-6', className)}>
      <div>
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        {hint && <p className="text-xs text-muted">{hint}</p>}
      </div>
      <RadixSwitch.Root
        id={id}
        className="h-5 w-9 shrink-0 rounded-full bg-line-strong p-0.5 transition-colors data-[state=checked]:bg-accent-solid"
        {...props}
      >
        <RadixSwitch.Thumb className="block size-4 rounded-full bg-white shadow-sm transition-transform data-[state=checked]:translate-x-4" />
      </RadixSwitch.Root>
    </div>
  );
}
