'use client';

import { useMutation, useQuery } from '@tanstack/react-query';
import { useParams, useSearchParams } from 'next/navigation';
import { useEffect } from 'react';
import { say } from '@/server/text/message';
import { shortCommit } from '../lib/format';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { LogView } from '../log/log-view';
import { Page, PageHeading } from '../shell/page';
import { Button } from '../ui/button';
import { ErrorNotice, Notice } from '../ui/notice';

const ASK_EVERY_MS = 500;

const text = defineText({
  title: say('Open the app', '打开应用'),
  starting: say('Starting commit {commit} in the sandbox.', '正在沙箱中启动提交 {commit}。'),
  ready: say(
    'Commit {commit} is running. It stops once nobody has used it for 15 minutes.',
    '提交 {commit} 已在运行。15 分钟无人使用后会自动停止。',
  ),
  login: say(
    'Sign in as {user}, with the password {password}',
    '请用 {user} 登录，密码为 {password}',
  ),
  proceed: say('Go to the app', '进入应用'),
});

interface Opened {
  id: string;
  commit: string;
  login?: { user: string; password: string };
}

/** Shows how the start goes. It then leaves for the app, unless there is a login to read first. */
function Starting({ id, commit, login }: Opened) {
  const t = useText(text);
  const show = useMessage();
  const trpc = useTRPC();
  const step = useQuery(trpc.runs.step.queryOptions({ runId: id, path: 'app' })).data;
  const [hold] = useQuery(trpc.runs.get.queryOptions({ runId: id })).data?.holds ?? [];
  const obstacle = step?.status === 'blocked' ? step.reason : hold?.reason;
  const { data: link, refetch } = useQuery(
    trpc.apps.link.queryOptions(
      { runId: id },
      {
        enabled: step?.status !== 'blocked',
        gcTime: 0,
        refetchInterval: ({ state }) => !state.data && ASK_EVERY_MS,
        refetchIntervalInBackground: true,
      },
    ),
  );
  useEffect(() => {
    if (link && !login) location.replace(link);
  }, [link, login]);
  // A link lasts a minute.
  const enter = () => refetch().then(({ data }) => data && location.replace(data));
  const proceed = (
    <Button variant="primary" size="small" disabled={!link} onClick={enter}>
      {t('proceed')}
    </Button>
  );
  return (
    <>
      {obstacle ? (
        <Notice tone="bad" role="alert">
          {show(obstacle)}
        </Notice>
      ) : (
        <Notice role="status">
          {t(link ? 'ready' : 'starting', { commit: shortCommit(commit) })}
        </Notice>
      )}
      {login && <Notice actions={proceed}>{t('login', login)}</Notice>}
      {step?.attempts.slice(-1).map((attempt) => (
        <LogView key={attempt.id} runId={id} attempt={attempt} className="h-96" />
      ))}
    </>
  );
}

export function AppPage() {
  const t = useText(text);
  const trpc = useTRPC();
  const { runId } = useParams<{ runId: string }>();
  const path = useSearchParams().get('story') ?? undefined;
  const run = useQuery(trpc.runs.get.queryOptions({ runId })).data;
  const { mutate, data, error } = useMutation(
    trpc.apps.open.mutationOptions({ meta: { quiet: true } }),
  );
  useEffect(() => mutate({ runId, path }), [mutate, runId, path]);
  return (
    <Page title={t('title')} trail={run && [{ label: run.title, href: routes.run(runId) }]}>
      <PageHeading title={t('title')} />
      <ErrorNotice error={error} />
      {data && <Starting {...data} />}
    </Page>
  );
}
