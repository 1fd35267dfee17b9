'use client';

import { useMutation, useQuery } from '@tanstack/react-query';
import type { Role } from '@/server/model/people/access';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { ProjectFrame } from '../project/project-frame';
import { Badge } from '../ui/badge';
import { List, Section } from '../ui/card';
import { Loaded } from '../ui/states';
import { ConfirmButton } from './confirm-button';
import { Invitations } from './invitations';
import { roleNames, useMay } from './rights';
import { RoleSelect, Row, shownEmail } from './rows';

const text = defineText({
  title: say('People', '成员'),
  roles: say(
    'Viewers read and comment. Members also start and steer runs, and decide gates. Admins also manage settings, secrets and people.',
    '查看者可以阅读和评论；成员还可以启动和调整运行、做出审批；管理员还可以管理设置、密钥和人员。',
  ),
  roleOf: say('Role of {name}', '{name} 的角色'),
  remove: say('Remove', '移除'),
  question: say('Remove {name} from this project?', '将 {name} 移出此项目？'),
  effect: say(
    'They lose access to it at once, and keep their other projects.',
    '对方将立即失去此项目的访问权限，其他项目不受影响。',
  ),
});

function Members({ projectId }: { projectId: string }) {
  const t = useText(text);
  const nameOf = useText(roleNames);
  const trpc = useTRPC();
  const isAdmin = useMay()('admin', projectId);
  const { mutate: setRole } = useMutation(trpc.people.setRole.mutationOptions());
  return (
    <>
      <Section title={t('title')} description={t('roles')}>
        <Loaded
          query={useQuery(
            trpc.people.members.queryOptions({ projectId }, { meta: { live: true } }),
          )}
        >
          {(members) => (
            <List>
              {members.map(({ id, name, email, role, isOwner }) => (
                <Row key={id} title={name} detail={shownEmail(email)}>
                  {isOwner || !isAdmin ? (
                    <Badge>{nameOf(isOwner ? 'owner' : role)}</Badge>
                  ) : (
                    <>
                      <RoleSelect
                        aria-label={t('roleOf', { name })}
                        className="w-28"
                        value={role}
                        onChange={({ target }) =>
                          setRole({ projectId, email, role: target.value as Role })
                        }
                      />
                      <ConfirmButton
                        label={t('remove')}
                        question={t('question', { name })}
                        effect={t('effect')}
                        onConfirm={() => setRole({ projectId, email, role: null })}
                      />
                    </>
                  )}
                </Row>
              ))}
            </List>
          )}
        </Loaded>
      </Section>
      {isAdmin && <Invitations projectId={projectId} />}
    </>
  );
}

export const MembersPage = () => (
  <ProjectFrame title={useText(text)('title')}>
    {({ id }) => <Members projectId={id} />}
  </ProjectFrame>
);
