import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Role } from '@/server/model/people/access';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { Button } from '../ui/button';
import { Link } from '../ui/link';
import { Empty, Loading } from '../ui/states';
import { useMay, useMe } from './rights';

const text = defineText({
  forOwner: say('This page is for the owner of this server', '此页面仅供服务器的所有者使用'),
  forAdmins: say("This page is for the project's admins", '此页面仅供项目管理员使用'),
  viewer: say(
    'As a viewer you can read its runs and comment on them.',
    '作为查看者，你可以查看运行并发表评论。',
  ),
  member: say(
    'As a member you can start runs, steer them and decide their gates.',
    '作为成员，你可以启动运行、调整运行并进行审批。',
  ),
  anyone: say(
    'You can work in the projects that you were invited to.',
    '你可以在受邀加入的项目中工作。',
  ),
  runs: say('See the runs', '查看运行'),
  home: say('Go to the home page', '返回首页'),
});

interface RestrictedProps {
  needs: Role | 'owner' | undefined;
  projectId?: string;
  children: ReactNode;
}

/** In place of a page that the reader may not use: whose it is, and what they can do instead. */
export function Restricted({ needs, projectId, children }: RestrictedProps) {
  const t = useText(text);
  const me = useMe();
  const may = useMay();
  if (may(needs, projectId)) return children;
  if (!me) return <Loading />;
  const role = may('member', projectId) ? 'member' : 'viewer';
  const wayOut = (
    <Button asChild>
      <Link href={projectId ? routes.project(projectId) : routes.home}>
        {t(projectId ? 'runs' : 'home')}
      </Link>
    </Button>
  );
  return (
    <Empty icon={<Lock />} title={t(needs === 'owner' ? 'forOwner' : 'forAdmins')} actions={wayOut}>
      {t(projectId ? role : 'anyone')}
    </Empty>
  );
}
