'use client';

import { useMutation, useQuery } from '@tanstack/react-query';
import { type Message, say } from '@/server/text/message';
import { defineText, useMessage, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { useUrlState } from '../lib/url-state';
import { LonePage } from '../shell/lone-page';
import { Code } from '../ui/badge';
import { Button } from '../ui/button';
import { Field, Input } from '../ui/field';
import { Notice } from '../ui/notice';
import { Form } from './form';
import { ownAddress, signInWithOidc, signInWithPassword } from './session';

const text = defineText({
  title: say('Sign in to Story Harness', '登录 Story Harness'),
  email: say('Email', '邮箱'),
  password: say('Password', '密码'),
  signIn: say('Sign in', '登录'),
  oidc: say('Sign in with {provider}', '通过 {provider} 登录'),
  lost: say(
    'No account, or a lost password? Ask the owner for a link.',
    '没有账户或忘记密码？请向所有者索取链接。',
  ),
  owner: say(
    'The owner gets one by running this on the server:',
    '所有者可在服务器上运行此命令获取链接：',
  ),
});

const OIDC_FAILED: Message = say(
  'Your provider did not sign you in. Try again.',
  '身份提供方未能完成登录，请重试。',
);
const FAULTS = new Map<string, Message>([
  ['INVALID_TOKEN', say('That link has been used or has expired.', '该链接已被使用或已过期。')],
  [
    'signup_disabled',
    say(
      'That address has not joined. Open your invitation first, or ask for one.',
      '该邮箱尚未加入。请先打开邀请链接，或索取邀请。',
    ),
  ],
  [
    'account_not_linked',
    say(
      'That address joined with a password, or your provider has not verified it. Use your password.',
      '该邮箱是用密码加入的，或尚未通过身份提供方验证。请使用密码登录。',
    ),
  ],
]);

export function SignInPage() {
  const t = useText(text);
  const show = useMessage();
  const [error] = useUrlState('error');
  const [next] = useUrlState('next');
  const provider = useQuery(useTRPC().account.signInOptions.queryOptions()).data?.oidc;
  const attempt = useMutation({
    mutationFn: (signIn: (next: string) => Promise<Message | null>) => signIn(ownAddress(next)),
  });
  const fault = attempt.isIdle ? error && (FAULTS.get(error) ?? OIDC_FAILED) : attempt.data;
  return (
    <LonePage title={t('title')}>
      {fault && (
        <Notice tone="bad" role="alert">
          {show(fault)}
        </Notice>
      )}
      {provider && (
        <Button onClick={() => attempt.mutate(signInWithOidc)}>{t('oidc', { provider })}</Button>
      )}
      <Form
        onSend={(field) =>
          attempt.mutate((to) => signInWithPassword(field('email'), field('password'), to))
        }
      >
        <Field label={t('email')}>
          <Input required name="email" type="email" autoComplete="username" />
        </Field>
        <Field label={t('password')}>
          <Input required name="password" type="password" autoComplete="current-password" />
        </Field>
        <Button type="submit" variant="primary" busy={attempt.isPending}>
          {t('signIn')}
        </Button>
      </Form>
      <p className="text-xs text-muted">
        {t('lost')} {t('owner')}{' '}
        <Code className="whitespace-nowrap text-ink select-all">harness link</Code>
      </p>
    </LonePage>
  );
}
