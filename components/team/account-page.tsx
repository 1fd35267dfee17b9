'use client';

import { useMutation, useQuery } from '@tanstack/react-query';
import { LogOut } from 'lucide-react';
import { toast } from 'sonner';
import { PASSWORD_LENGTH } from '@/server/model/people/access';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { Page, PageHeading } from '../shell/page';
import { Button } from '../ui/button';
import { Section } from '../ui/card';
import { Field, Input } from '../ui/field';
import { Loaded } from '../ui/states';
import { ApiTokens } from './api-tokens';
import { RowForm } from './form';
import { shownEmail } from './rows';
import { signOut } from './session';

const text = defineText({
  title: say('Account', '账户'),
  signOut: say('Sign out', '退出登录'),
  profile: say('Profile', '个人资料'),
  name: say('Name', '姓名'),
  email: say('Email', '邮箱'),
  save: say('Save', '保存'),
  saved: say('Saved.', '已保存。'),
  password: say('Password', '密码'),
  rule: say(
    'At least {min} characters. To change one, sign in afresh first. Your other sign-ins end.',
    '至少 {min} 个字符。如需修改，请先重新登录。你的其他登录将失效。',
  ),
  newPassword: say('New password', '新密码'),
  set: say('Set password', '设置密码'),
});

export function AccountPage() {
  const t = useText(text);
  const trpc = useTRPC();
  const onSuccess = (): void => void toast.success(t('saved'));
  const update = useMutation(trpc.account.update.mutationOptions({ onSuccess }));
  const setPassword = useMutation(trpc.account.setPassword.mutationOptions({ onSuccess }));
  const { min, max } = PASSWORD_LENGTH;
  return (
    <Page title={t('title')}>
      <PageHeading
        title={t('title')}
        actions={
          <Button onClick={() => void signOut()}>
            <LogOut />
            {t('signOut')}
          </Button>
        }
      />
      <Loaded query={useQuery(trpc.system.me.queryOptions())}>
        {({ name, email, isOwner }) => (
          <>
            <Section title={t('profile')}>
              <RowForm
                onSend={(field) =>
                  update.mutate({ name: field('name'), email: field('email') || undefined })
                }
              >
                <Field label={t('name')}>
                  <Input required name="name" maxLength={80} defaultValue={name} />
                </Field>
                <Field label={t('email')}>
                  <Input
                    name="email"
                    type="email"
                    disabled={!isOwner}
                    defaultValue={shownEmail(email)}
                  />
                </Field>
                <Button type="submit" busy={update.isPending}>
                  {t('save')}
                </Button>
              </RowForm>
            </Section>
            {shownEmail(email) && (
              <Section title={t('password')} description={t('rule', { min })}>
                <RowForm
                  onSend={(field, form) =>
                    setPassword.mutate(
                      { password: field('password') },
                      { onSuccess: () => form.reset() },
                    )
                  }
                >
                  <Field label={t('newPassword')}>
                    <Input
                      required
                      name="password"
                      type="password"
                      minLength={min}
                      maxLength={max}
                      autoComplete="new-password"
                    />
                  </Field>
                  <Button type="submit" busy={setPassword.isPending}>
                    {t('set')}
                  </Button>
                </RowForm>
              </Section>
            )}
            <ApiTokens />
          </>
        )}
      </Loaded>
    </Page>
  );
}
