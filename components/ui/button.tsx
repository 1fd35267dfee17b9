import { LoaderCircle } from 'lucide-react';
import { Slot } from 'radix-ui';
import type { ComponentProps, MouseEvent } from 'react';
import { cn } from '../lib/cn';

const VARIANTS = {
  primary: 'bg-accent-solid text-white shadow-xs hover:brightness-95',
  secondary: 'border border-line-strong bg-raised shadow-xs hover:bg-hover',
  ghost:
    'text-muted hover:bg-hover hover:text-ink aria-pressed:bg-accent-soft aria-pressed:text-accent',
  danger: 'border border-bad/40 bg-raised text-bad shadow-xs hover:bg-bad-soft',
};
const SIZES = {
  normal: 'h-8 px-3 max-sm:h-9',
  small: 'h-7 px-2 text-xs [&_svg]:size-3.5',
  icon: 'size-7',
};

interface ButtonProps extends ComponentProps<'button'> {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  /** Gives the look to its one child, such as a link. */
  asChild?: boolean;
  /** Given for a button that asks the server to act. */
  busy?: boolean;
}

/** By the second click of a double click, another row's button may have slid under the pointer. */
function ignoreRepeat(event: MouseEvent): void {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

export function Button({
  variant = 'secondary',
  size = 'normal',
  asChild,
  busy,
  disabled,
  className,
  children,
  ...props
}: ButtonProps) {
  const classes = cn(
    'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap disabled:pointer-events-none disabled:opacity-50',
    VARIANTS[variant],
    SIZES[size],
    busy && '[&>svg:nth-of-type(2)]:hidden',
    className,
  );
  if (asChild) {
    return (
      <Slot.Root className={classes} {...props}>
        {children}
      </Slot.Root>
    );
  }
  return (
    <button
      type="button"
      className={classes}
      disabled={disabled || busy}
      onClickCapture={busy === undefined ? undefined : ignoreRepeat}
      {...props}
    >
      {busy && <LoaderCircle className="animate-spin" />}
      {children}
    </button>
  );
}

export const IconButton = ({ label, ...props }: ButtonProps & { label: string }) => (
  <Button variant="ghost" size="icon" aria-label={label} title={label} {...props} />
);
