import { useQuery } from '@tanstack/react-query';
import { ChevronRight, Menu } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { Restricted } from '../team/restricted';
import { IconButton } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Link } from '../ui/link';
import { PRODUCT } from './links';
import { Sidebar } from './sidebar';

const text = defineText({ menu: say('Menu', '菜单'), trail: say('Breadcrumb', '当前位置') });

interface PageProps {
  /** For the tab, and the end of the trail. Undefined while it loads. */
  title: string | undefined;
  trail?: { label: string; href: string }[];
  actions?: ReactNode;
  wide?: boolean;
  /** Anyone else is told so, in place of the page. */
  needs?: 'owner';
  children: ReactNode;
}

/** The frame of every page in the dashboard. */
export function Page({ title, trail = [], actions, wide, needs, children }: PageProps) {
  const t = useText(text);
  const [menuOpen, setMenuOpen] = useState(false);
  const waiting = useQuery(useTRPC().overview.needsYou.queryOptions()).data?.length;
  return (
    <>
      <title>{`${waiting ? `(${waiting}) ` : ''}${title ? `${title} · ` : ''}${PRODUCT}`}</title>
      <header className="sticky top-0 z-20 flex h-12 items-center gap-2 border-b bg-surface px-4 sm:px-6">
        <IconButton
          label={t('menu')}
          className="-ml-1.5 lg:hidden"
          onClick={() => setMenuOpen(true)}
        >
          <Menu />
        </IconButton>
        <nav aria-label={t('trail')} className="flex min-w-0 flex-1 items-center gap-1.5">
          {trail.map(({ label, href }) => (
            <span
              key={href}
              className="flex max-w-56 min-w-0 items-center gap-1.5 text-muted max-sm:not-last-of-type:hidden"
            >
              <Link href={href} className="truncate hover:text-ink">
                {label}
              </Link>
              <ChevronRight className="size-3.5" />
            </span>
          ))}
          <p aria-current="page" className="truncate font-medium">
            {title}
          </p>
        </nav>
        <div className="flex shrink-0 items-center gap-2">{actions}</div>
      </header>
      <main
        id="content"
        className={cn(
          'mx-auto flex flex-col gap-6 px-4 pt-6 pb-16 sm:px-6',
          wide ? 'max-w-[100rem]' : 'max-w-4xl sm:gap-8 sm:pt-8',
        )}
      >
        <Restricted needs={needs}>{children}</Restricted>
      </main>
      <Dialog
        bare
        title={t('menu')}
        open={menuOpen}
        onOpenChange={setMenuOpen}
        className="inset-y-0 right-auto left-0 max-h-none w-64 rounded-none bg-canvas p-0"
      >
        <div
          className="h-full"
          onClick={({ target }) =>
            target instanceof Element && target.closest('a') && setMenuOpen(false)
          }
        >
          <Sidebar />
        </div>
      </Dialog>
    </>
  );
}

export function PageHeading({
  title,
  badges,
  actions,
  children,
}: {
  title: ReactNode;
  badges?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <div className="flex flex-wrap items-start justify-between gap-3">
      <div className="flex min-w-0 flex-1 basis-72 flex-col gap-1">
        <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
          <h1 className="min-w-0 text-xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
          {badges}
        </div>
        {children && (
          <div className="flex flex-wrap items-center gap-x-4 gap-y-1 text-muted [&_svg]:size-3.5">
            {children}
          </div>
        )}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2 empty:hidden">{actions}</div>}
    </div>
  );
}
