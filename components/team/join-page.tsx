'use client';

import { useMutation, useQuery } from '@tanstack/react-query';
import { PASSWORD_LENGTH } from '@/server/model/people/access';
import { type Message, say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import { useTRPC, useTRPCClient } from '../lib/trpc';
import { LonePage } from '../shell/lone-page';
import { Button } from '../ui/button';
import { Field, Input } from '../ui/field';
import { ErrorNotice, Notice } from '../ui/notice';
import { Loaded } from '../ui/states';
import { Form } from './form';
import { roleNames } from './rights';
import { signInWithOidc, signInWithPassword } from './session';

const text = defineText({
  title: say('Join Story Harness', '加入 Story Harness'),
  invited: say(
    '{inviter} has invited {email} to {project}. Role: {role}.',
    '{inviter} 邀请 {email} 加入 {project}，角色：{role}。',
  ),
  name: say('Your name', '你的姓名'),
  password: say('Password', '密码'),
  length: say('At least {min} characters.', '至少 {min} 个字符。'),
  optional: say(
    'At least {min} characters. Leave it empty to sign in with {provider}.',
    '至少 {min} 个字符。留空则通过 {provider} 登录。',
  ),
  join: say('Join', '加入'),
  existing: say(
    'That address has an account. Sign in to it, and you will come back here.',
    '该邮箱已有账户。请先登录，之后会回到这里。',
  ),
  signIn: say('Sign in', '登录'),
});

/** The tab keeps the token through a sign-in, since in `next` it would reach logs and the provider. */
const KEPT_TOKEN = 'invitation';

const tokenInLink = (): string =>
  location.hash.slice(1) || (sessionStorage.getItem(KEPT_TOKEN) ?? '');

export function JoinPage() {
  const t = useText(text);
  const nameOf = useText(roleNames);
  const show = useMessage();
  const client = useTRPCClient();
  const provider = useQuery(useTRPC().account.signInOptions.queryOptions()).data?.oidc;
  const invitation = useQuery({
    queryKey: ['invitation'],
    staleTime: 'static',
    queryFn: () => client.people.readInvitation.mutate({ token: tokenInLink() }),
  });
  const join = useMutation({
    meta: { quiet: true },
    async mutationFn({
      name,
      password,
    }: {
      name?: string;
      password?: string;
    }): Promise<Message | null> {
      const { email, projectId } = await client.people.join.mutate({
        token: tokenInLink(),
        name,
        password,
      });
      const next = routes.project(projectId);
      if (name) return password ? signInWithPassword(email, password, next) : signInWithOidc(next);
      location.assign(next);
      return null;
    },
  });
  const { min, max } = PASSWORD_LENGTH;
  return (
    <LonePage title={t('title')}>
      <Loaded query={invitation}>
        {({ inviter, email, project, role, hasAccount, signedIn }) => (
          <Form
            onSend={(field) =>
              join.mutate({
                name: field('name') || undefined,
                password: field('password') || undefined,
              })
            }
          >
            <p className="wrap-anywhere text-muted">
              {t('invited', { inviter, email, project, role: nameOf(role) })}
            </p>
            {!hasAccount && (
              <>
                <input hidden readOnly autoComplete="username" value={email} />
                <Field label={t('name')}>
                  <Input required name="name" maxLength={80} autoComplete="name" />
                </Field>
                <Field
                  label={t('password')}
                  hint={provider ? t('optional', { min, provider }) : t('length', { min })}
                >
                  <Input
                    required={!provider}
                    name="password"
                    type="password"
                    minLength={min}
                    maxLength={max}
                    autoComplete="new-password"
                  />
                </Field>
              </>
            )}
            <ErrorNotice error={join.error} />
            {join.data && (
              <Notice tone="bad" role="alert">
                {show(join.data)}
              </Notice>
            )}
            {hasAccount && !signedIn ? (
              <Notice
                actions={
                  <Button asChild size="small">
                    <a
                      href="/sign-in?next=/join"
                      onClick={() => sessionStorage.setItem(KEPT_TOKEN, tokenInLink())}
                    >
                      {t('signIn')}
                    </a>
                  </Button>
                }
              >
                {t('existing')}
              </Notice>
            ) : (
              <Button type="submit" variant="primary" busy={join.isPending}>
                {t('join')}
              </Button>
            )}
          </Form>
        )}
      </Loaded>
    </LonePage>
  );
}
