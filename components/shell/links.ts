import {
  Brain,
  ChartBar,
  CircleUser,
  Inbox,
  ListTodo,
  type LucideIcon,
  Play,
  ScrollText,
  Server,
  Settings,
  Users,
  Workflow,
} from 'lucide-react';
import type { Role } from '@/server/model/people/access';
import { type Message, say } from '@/server/text/message';
import { routes } from '../lib/routes';
import type { Outputs } from '../lib/trpc';

export const PRODUCT = 'Story Harness';

interface PageLink<Href> {
  href: Href;
  label: Message;
  icon: LucideIcon;
  /** Others are not shown the link. */
  needs?: Role | 'owner';
  /** Until this is so, only the command palette leads to the page. */
  once?: keyof Outputs['system']['team'];
}

/** The pages in the sidebar and the command palette. */
export const MAIN_LINKS: PageLink<string>[] = [
  { href: routes.home, label: say('Home', '首页'), icon: Inbox },
  {
    href: '/runners',
    label: say('Runners', '执行器'),
    icon: Server,
    needs: 'owner',
    once: 'hasRunners',
  },
  {
    href: '/people',
    label: say('Everyone', '所有人员'),
    icon: Users,
    needs: 'owner',
    once: 'hasTeam',
  },
  {
    href: '/audit',
    label: say('Audit log', '审计日志'),
    icon: ScrollText,
    needs: 'owner',
    once: 'hasTeam',
  },
  { href: '/account', label: say('Account', '账户'), icon: CircleUser },
];

/** The tabs of a project. */
export const PROJECT_LINKS: PageLink<(projectId: string) => string>[] = [
  { href: routes.project, label: say('Runs', '运行'), icon: Play },
  { href: (id) => `${routes.project(id)}/backlog`, label: say('Backlog', '待办'), icon: ListTodo },
  { href: routes.workflows, label: say('Workflows', '工作流'), icon: Workflow },
  { href: (id) => `${routes.project(id)}/memory`, label: say('Memory', '记忆'), icon: Brain },
  {
    href: (id) => `${routes.project(id)}/insights`,
    label: say('Insights', '洞察'),
    icon: ChartBar,
  },
  { href: routes.people, label: say('People', '成员'), icon: Users, once: 'hasTeam' },
  {
    href: (id) => `${routes.project(id)}/audit`,
    label: say('Audit log', '审计日志'),
    icon: ScrollText,
    needs: 'admin',
    once: 'hasTeam',
  },
  { href: routes.settings, label: say('Settings', '设置'), icon: Settings, needs: 'admin' },
];
