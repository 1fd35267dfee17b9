import { useQuery } from '@tanstack/react-query';
import { FolderGit2, GitBranch, UserPlus } from 'lucide-react';
import { useParams, usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { say } from '@/server/text/message';
import { keepInView } from '../lib/keep-in-view';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import { type Project, useTRPC } from '../lib/trpc';
import { PROJECT_LINKS } from '../shell/links';
import { Page, PageHeading } from '../shell/page';
import { Restricted } from '../team/restricted';
import { useMay, useTeam } from '../team/rights';
import { Badge, Code } from '../ui/badge';
import { Link } from '../ui/link';
import { Loaded } from '../ui/states';

const text = defineText({
  project: say('Project', '项目'),
  invite: say('Invite', '邀请成员'),
  archived: say('Archived', '已归档'),
});

/** The heading and the tabs of every page under `/projects/[projectId]`. */
export function ProjectFrame({
  title,
  children,
}: {
  title?: string;
  children(project: Project): ReactNode;
}) {
  const t = useText(text);
  const show = useMessage();
  const pathname = usePathname();
  const may = useMay();
  const { projectId } = useParams<{ projectId: string }>();
  const query = useQuery(useTRPC().projects.get.queryOptions({ projectId }));
  const team = useTeam();
  const current = PROJECT_LINKS.find(({ href }) => href(projectId) === pathname);
  const links = PROJECT_LINKS.filter(
    (link) => may(link.needs, projectId) && (!link.once || team?.[link.once] || link === current),
  );
  const invite = team?.hasTeam === false && current?.href !== routes.people && (
    <Link
      href={routes.people(projectId)}
      className="ml-auto flex h-9 items-center gap-1.5 pb-0.5 whitespace-nowrap text-muted -outline-offset-2 hover:text-ink"
    >
      <UserPlus className="size-3.5" />
      {t('invite')}
    </Link>
  );
  const name = query.data?.name;
  return (
    <Page
      title={title ?? name}
      trail={title && name ? [{ label: name, href: routes.project(projectId) }] : []}
    >
      <Loaded query={query}>
        {(project) => (
          <>
            <div className="flex flex-col gap-3">
              <PageHeading
                title={project.name}
                badges={project.archived && <Badge>{t('archived')}</Badge>}
              >
                <span className="flex min-w-0 items-center gap-1.5">
                  <FolderGit2 />
                  <Code>{[project.location, project.folder].filter(Boolean).join('/')}</Code>
                </span>
                <span className="flex items-center gap-1.5">
                  <GitBranch />
                  <Code>{project.baseBranch}</Code>
                </span>
              </PageHeading>
              <nav
                aria-label={t('project')}
                className="flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)] [scrollbar-width:none]"
              >
                {links.map(({ href, label, icon: Icon }) => (
                  <Link
                    key={label.en}
                    ref={pathname === href(projectId) ? keepInView : undefined}
                    href={href(projectId)}
                    aria-current={pathname === href(projectId) ? 'page' : undefined}
                    className="flex h-9 items-center gap-1.5 border-b-2 border-transparent font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
                  >
                    <Icon className="size-3.5" />
                    {show(label)}
                  </Link>
                ))}
                {invite}
              </nav>
            </div>
            <Restricted needs={current?.needs} projectId={projectId}>
              {children(project)}
            </Restricted>
          </>
        )}
      </Loaded>
    </Page>
  );
}
