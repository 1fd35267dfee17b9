'use client';

import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { Role } from '@/server/model/people/access';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { ProjectFrame } from '../project/project-frame';
import { Badge } from '../ui/badge';
import { List, Section } from '../ui/card';
import { Loaded } from '../ui/states';
import { ConfirmButton, ConfirmDialog } from './confirm-button';
import { Invitations } from './invitations';
import { PersonName } from './person';
import { roleNames, useMay, useMe } from './rights';
import { RoleSelect, Row, shownEmail } from './rows';

const text = defineText({
  title: say('People', '成员'),
  roles: say(
    'Viewers read and comment. Members also start and steer runs, and decide gates. Admins also manage settings, secrets and people.',
    '查看者可以阅读和评论；成员还可以启动和调整运行、做出审批；管理员还可以管理设置、密钥和人员。',
  ),
  roleOf: say('Role of {name}', '{name} 的角色'),
  change: say('Change the role', '修改角色'),
  changeQuestion: say('Change the role of {name} to {role}?', '将 {name} 的角色改为“{role}”？'),
  changeEffect: say('It takes effect at once.', '修改将立即生效。'),
  ownEffect: say(
    'This is your own role. Only another admin or the owner can give it back.',
    '这是你自己的角色。只有其他管理员或所有者可以恢复。',
  ),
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
  const me = useMe();
  const [change, setChange] = useState<{ name: string; email: string; role: Role }>();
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
                <Row key={id} title={<PersonName name={name} />} detail={shownEmail(email)}>
                  {isOwner || !isAdmin ? (
                    <Badge>{nameOf(isOwner ? 'owner' : role)}</Badge>
                  ) : (
                    <>
                      <RoleSelect
                        aria-label={t('roleOf', { name })}
                        className="w-28"
                        value={role}
                        onChange={({ target }) =>
                          setChange({ name, email, role: target.value as Role })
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
      {change && (
        <ConfirmDialog
          open
          label={t('change')}
          question={t('changeQuestion', { name: change.name, role: nameOf(change.role) })}
          effect={t(change.email === me?.email ? 'ownEffect' : 'changeEffect')}
          onClose={() => setChange(undefined)}
          onConfirm={() => setRole({ projectId, email: change.email, role: change.role })}
        />
      )}
      {isAdmin && <Invitations projectId={projectId} />}
    </>
  );
}

export const MembersPage = () => (
  <ProjectFrame title={useText(text)('title')}>
    {({ id }) => <Members projectId={id} />}
  </ProjectFrame>
);
