import { useMutation, useQuery } from '@tanstack/react-query';
import type { Role } from '@/server/model/people/access';
import { say } from '@/server/text/message';
import { useFormat } from '../lib/format';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { Button } from '../ui/button';
import { List, Section } from '../ui/card';
import { Field, Input, Select } from '../ui/field';
import { ConfirmButton } from './confirm-button';
import { RowForm } from './form';
import { roleNames } from './rights';
import { RoleSelect, Row } from './rows';
import { ShownOnce } from './shown-once';

const text = defineText({
  title: say('API tokens', 'API 令牌'),
  description: say(
    'With one in HARNESS_TOKEN, and this address in HARNESS_SERVER, the command line acts as you.',
    '将令牌放入 HARNESS_TOKEN、本站地址放入 HARNESS_SERVER，命令行即可以你的身份操作。',
  ),
  name: say('Token name', '令牌名称'),
  project: say('Project', '项目'),
  all: say('All my projects', '我的全部项目'),
  role: say('At most', '最高角色'),
  days: say('Days', '有效天数'),
  create: say('Make a token', '创建令牌'),
  made: say('Your new token', '你的新令牌'),
  until: say('until {date}', '有效期至 {date}'),
  used: say('last used {date}', '上次使用 {date}'),
  unused: say('never used', '从未使用'),
  revoke: say('Revoke', '吊销'),
  question: say('Revoke {name}?', '吊销 {name}？'),
  effect: say('Whatever uses it stops working at once.', '使用它的程序将立即失效。'),
});

export function ApiTokens() {
  const t = useText(text);
  const nameOf = useText(roleNames);
  const { dateTime } = useFormat();
  const trpc = useTRPC();
  const tokens = useQuery(trpc.account.tokens.queryOptions()).data ?? [];
  const projects = useQuery(trpc.projects.list.queryOptions()).data ?? [];
  const create = useMutation(trpc.account.createToken.mutationOptions());
  const revoke = useMutation(
    trpc.account.revokeToken.mutationOptions({ onSuccess: () => create.reset() }),
  );
  return (
    <Section title={t('title')} description={t('description')}>
      <RowForm
        onSend={(field) =>
          create.mutate({
            name: field('name'),
            projectId: field('project') || undefined,
            role: field('role') as Role,
            days: Number(field('days')),
          })
        }
      >
        <Field label={t('name')}>
          <Input required name="name" maxLength={80} />
        </Field>
        <Field label={t('project')}>
          <Select name="project">
            <option value="">{t('all')}</option>
            {projects.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
        <Field label={t('role')}>
          <RoleSelect name="role" />
        </Field>
        <Field label={t('days')}>
          <Input required name="days" type="number" min={1} max={366} defaultValue={90} />
        </Field>
        <Button type="submit" busy={create.isPending}>
          {t('create')}
        </Button>
      </RowForm>
      <ShownOnce label={t('made')} value={create.data?.token} />
      <List className="empty:hidden">
        {tokens.map(({ id, name, project, role, expiresAt, lastUsedAt }) => (
          <Row
            key={id}
            title={name}
            detail={[
              project ?? t('all'),
              nameOf(role),
              t('until', { date: dateTime(expiresAt) }),
              lastUsedAt ? t('used', { date: dateTime(lastUsedAt) }) : t('unused'),
            ].join(' · ')}
          >
            <ConfirmButton
              label={t('revoke')}
              question={t('question', { name })}
              effect={t('effect')}
              onConfirm={() => revoke.mutate({ tokenId: id })}
            />
          </Row>
        ))}
      </List>
    </Section>
  );
}
