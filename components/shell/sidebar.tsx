import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { useParams, usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { useMay, useTeam } from '../team/rights';
import { Badge } from '../ui/badge';
import { IconButton } from '../ui/button';
import { Link } from '../ui/link';
import { Ring } from '../ui/ring';
import { MAIN_LINKS, PRODUCT } from './links';
import { PaletteButton } from './palette';
import { PreferenceMenus } from './preference-menus';

const text = defineText({
  main: say('Main', '主导航'),
  projects: say('Projects', '项目'),
  add: say('Add a project', '添加项目'),
});

const NavLink = ({
  href,
  current,
  children,
}: {
  href: string;
  current: boolean;
  children: ReactNode;
}) => (
  <Link
    href={href}
    aria-current={current ? 'page' : undefined}
    className="flex h-8 shrink-0 items-center gap-2.5 rounded-md px-2 font-medium text-muted -outline-offset-2 hover:bg-hover hover:text-ink aria-[current]:bg-hover aria-[current]:text-ink"
  >
    {children}
  </Link>
);

export function Sidebar() {
  const t = useText(text);
  const show = useMessage();
  const trpc = useTRPC();
  const pathname = usePathname();
  const may = useMay();
  const team = useTeam();
  const links = MAIN_LINKS.filter(
    ({ href, needs, once }) => may(needs) && (!once || team?.[once] || pathname === href),
  );
  const { projectId, runId } = useParams<{ projectId?: string; runId?: string }>();
  const projects = useQuery(trpc.projects.list.queryOptions()).data;
  const waiting = useQuery(trpc.overview.needsYou.queryOptions()).data?.length ?? 0;
  const run = useQuery(
    trpc.runs.get.queryOptions({ runId: runId ?? '' }, { enabled: runId !== undefined }),
  ).data;
  return (
    <nav aria-label={t('main')} className="flex h-full flex-col gap-0.5 p-2">
      <p className="mb-2 flex h-8 items-center gap-2 px-1.5 font-semibold">
        <img src="/icon.svg" alt="" className="size-5" />
        {PRODUCT}
      </p>
      <PaletteButton />
      {links.map(({ href, label, icon: Icon }) => (
        <NavLink key={href} href={href} current={pathname === href}>
          <Icon />
          {show(label)}
          {href === routes.home && waiting > 0 && (
            <Badge tone="warn" className="ml-auto">
              {waiting}
            </Badge>
          )}
        </NavLink>
      ))}
      <div className="mt-4 flex items-center justify-between pl-2 text-xs font-medium text-muted">
        {t('projects')}
        {may('owner') && (
          <IconButton asChild label={t('add')}>
            <Link href={routes.newProject}>
              <Plus />
            </Link>
          </IconButton>
        )}
      </div>
      <div className="flex min-h-0 flex-1 flex-col gap-0.5 overflow-y-auto">
        {projects
          ?.filter(({ archived }) => !archived)
          .map(({ id, name, latestRun }) => (
            <NavLink
              key={id}
              href={routes.project(id)}
              current={id === (projectId ?? run?.project.id)}
            >
              <span aria-hidden className="flex">
                <Ring size={16} counts={latestRun?.counts ?? {}} />
              </span>
              <span className="truncate">{name}</span>
            </NavLink>
          ))}
      </div>
      <div className="flex items-center justify-between pt-2">
        <PreferenceMenus />
      </div>
    </nav>
  );
}
