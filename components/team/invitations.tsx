import { useMutation, useQuery } from '@tanstack/react-query';
import type { Role } from '@/server/model/people/access';
import { say } from '@/server/text/message';
import { useFormat } from '../lib/format';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { Button } from '../ui/button';
import { List, Section } from '../ui/card';
import { Field, Input } from '../ui/field';
import { RowForm } from './form';
import { roleNames } from './rights';
import { RoleSelect, Row } from './rows';
import { ShownOnce } from './shown-once';

const text = defineText({
  title: say('Invitations', '邀请'),
  description: say(
    'You send the link yourself. It works once, for seven days. Whoever can start a run can run code on the server.',
    '链接由你自行发送，仅限一次，七天内有效。能启动运行的人就能在服务器上执行代码。',
  ),
  email: say('Email', '邮箱'),
  role: say('Role', '角色'),
  invite: say('Make a link', '生成链接'),
  link: say('Link for {email}', '{email} 的链接'),
  until: say('{role} · until {date}', '{role} · 有效期至 {date}'),
  withdraw: say('Withdraw', '撤回'),
});

export function Invitations({ projectId }: { projectId: string }) {
  const t = useText(text);
  const nameOf = useText(roleNames);
  const format = useFormat();
  const trpc = useTRPC();
  const open =
    useQuery(trpc.people.invitations.queryOptions({ projectId }, { meta: { live: true } })).data ??
    [];
  const invite = useMutation(trpc.people.invite.mutationOptions());
  const withdraw = useMutation(
    trpc.people.withdraw.mutationOptions({ onSuccess: () => invite.reset() }),
  );
  return (
    <Section title={t('title')} description={t('description')}>
      <RowForm
        onSend={(field, form) =>
          invite.mutate(
            { projectId, email: field('email'), role: field('role') as Role },
            { onSuccess: () => form.reset() },
          )
        }
      >
        <Field label={t('email')}>
          <Input required name="email" type="email" />
        </Field>
        <Field label={t('role')}>
          <RoleSelect name="role" />
        </Field>
        <Button type="submit" variant="primary" busy={invite.isPending}>
          {t('invite')}
        </Button>
      </RowForm>
      <ShownOnce
        label={t('link', { email: invite.variables?.email ?? '' })}
        value={invite.data?.link}
      />
      <List className="empty:hidden">
        {open.map(({ id, email, role, expiresAt }) => (
          <Row
            key={id}
            title={email}
            detail={t('until', { role: nameOf(role), date: format.dateTime(expiresAt) })}
          >
            <Button size="small" onClick={() => withdraw.mutate({ projectId, email })}>
              {t('withdraw')}
            </Button>
          </Row>
        ))}
      </List>
    </Section>
  );
}
