import { Tabs as RadixTabs } from 'radix-ui';
import type { ReactNode } from 'react';
import { cn } from '../lib/cn';
import { keepInView } from '../lib/keep-in-view';

export interface Tab {
  id: string;
  label: ReactNode;
  icon?: ReactNode;
  content: ReactNode;
}

interface TabsProps {
  label: string;
  /** Those that are falsy are left out. */
  tabs: (Tab | false | undefined)[];
  /** The first tab is shown while this names none. */
  value: string | undefined;
  onChange(id: string): void;
  /** Stands at the end of the tabs, and below them on a phone. */
  aside?: ReactNode;
  className?: string;
}

export const currentTab = (tabs: TabsProps['tabs'], value: string | undefined): Tab | undefined =>
  tabs.filter((tab) => !!tab).find(({ id }) => id === value) ?? tabs.find((tab) => !!tab);

export function Tabs({ label, tabs: given, value, onChange, aside, className }: TabsProps) {
  const tabs = given.filter((tab) => !!tab);
  const current = currentTab(tabs, value);
  if (!current) return null;
  return (
    <RadixTabs.Root
      value={current.id}
      onValueChange={onChange}
      className={cn('relative flex min-w-0 flex-col gap-4', className)}
    >
      <RadixTabs.List
        aria-label={label}
        className="flex shrink-0 gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)] [scrollbar-width:none]"
      >
        {tabs.map((tab) => (
          <RadixTabs.Trigger
            key={tab.id}
            ref={tab === current ? keepInView : undefined}
            value={tab.id}
            className="flex h-9 items-center gap-1.5 border-b-2 border-transparent font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-ink aria-selected:border-accent aria-selected:text-ink [&_svg]:size-3.5"
          >
            {tab.icon}
            {tab.label}
          </RadixTabs.Trigger>
        ))}
      </RadixTabs.List>
      {aside && <div className="top-0 right-0 md:absolute">{aside}</div>}
      <RadixTabs.Content key={current.id} value={current.id} className="min-w-0 outline-offset-4">
        {current.content}
      </RadixTabs.Content>
    </RadixTabs.Root>
  );
}
