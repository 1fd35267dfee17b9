import { RadioGroup } from 'radix-ui';
import { type ReactNode, useSyncExternalStore } from 'react';
import { cn } from '../lib/cn';

interface SegmentedProps<Value> {
  label: string;
  options: { value: NoInfer<Value>; label: ReactNode }[];
  value: Value;
  onChange(value: NoInfer<Value>): void;
  className?: string;
}

const never = () => (): void => undefined;

/** One choice among a few, all in view. */
export function Segmented<Value extends string>({
  label,
  options,
  value,
  onChange,
  className,
}: SegmentedProps<Value>) {
  // From the server, Radix's styles would come as attributes, which the content security policy
  // refuses.
  if (
    !useSyncExternalStore(
      never,
      () => true,
      () => false,
    )
  ) {
    return <div className={cn('h-7', className)} />;
  }
  return (
    <RadioGroup.Root
      aria-label={label}
      value={value}
      onValueChange={(next) => onChange(next as Value)}
      className={cn('flex w-fit max-w-full flex-wrap rounded-md bg-hover p-0.5', className)}
    >
      {options.map((option) => (
        <RadioGroup.Item
          key={option.value}
          value={option.value}
          className="flex h-6 items-center gap-1.5 rounded-[5px] px-2.5 text-xs font-medium whitespace-nowrap text-muted hover:text-ink aria-checked:bg-surface aria-checked:text-ink aria-checked:shadow-xs max-sm:h-8 [&_svg]:size-3.5"
        >
          {option.label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
