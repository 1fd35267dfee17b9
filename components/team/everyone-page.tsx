'use client';

import { useMutation, useQuery } from '@tanstack/react-query';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { Page, PageHeading } from '../shell/page';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { List } from '../ui/card';
import { Loaded } from '../ui/states';
import { ConfirmButton } from './confirm-button';
import { PersonName } from './person';
import { roleNames } from './rights';
import { Row, shownEmail } from './rows';
import { ShownOnce } from './shown-once';

const text = defineText({
  title: say('Everyone', '所有人员'),
  how: say(
    "Everyone who can sign in. Invite someone from a project's People tab.",
    '所有可以登录的人。请在项目的“成员”页邀请新成员。',
  ),
  link: say('Sign-in link', '登录链接'),
  linkFor: say('Signs in {email} once, to set a new password', '供 {email} 登录一次并设置新密码'),
  remove: say('Remove', '移除'),
  question: say('Remove {name} from this server?', '将 {name} 从此服务器移除？'),
  effect: say(
    'Their sign-ins, tokens and open pages end at once. What they decided stays in the audit log.',
    '其登录、令牌和已打开的页面将立即失效。其做出的决定仍保留在审计日志中。',
  ),
});

export function EveryonePage() {
  const t = useText(text);
  const nameOf = useText(roleNames);
  const trpc = useTRPC();
  const link = useMutation(trpc.people.signInLink.mutationOptions());
  const remove = useMutation(trpc.people.remove.mutationOptions());
  return (
    <Page title={t('title')} needs="owner">
      <PageHeading title={t('title')}>{t('how')}</PageHeading>
      <ShownOnce
        label={t('linkFor', { email: link.variables?.email ?? '' })}
        value={link.data?.link}
      />
      <Loaded query={useQuery(trpc.people.everyone.queryOptions())}>
        {(people) => (
          <List>
            {people.map(({ id, name, email, isOwner, memberships }) => (
              <Row
                key={id}
                title={<PersonName name={name} />}
                detail={[
                  shownEmail(email),
                  ...memberships.map(({ project, role }) => `${project.name}: ${nameOf(role)}`),
                ].join(' · ')}
              >
                {isOwner ? (
                  <Badge>{nameOf('owner')}</Badge>
                ) : (
                  <>
                    <Button size="small" onClick={() => link.mutate({ email })}>
                      {t('link')}
                    </Button>
                    <ConfirmButton
                      label={t('remove')}
                      question={t('question', { name })}
                      effect={t('effect')}
                      onConfirm={() => remove.mutate({ email })}
                    />
                  </>
                )}
              </Row>
            ))}
          </List>
        )}
      </Loaded>
    </Page>
  );
}
