'use client';

import { useMutation, useQuery } from '@tanstack/react-query';
import { useParams, useSearchParams } from 'next/navigation';
import { useEffect } from 'react';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { LogView } from '../log/log-view';
import { Page, PageHeading } from '../shell/page';
import { ErrorNotice, Notice } from '../ui/notice';

const ASK_EVERY_MS = 500;

const text = defineText({
  title: say('Open the app', '打开应用'),
  starting: say(
    'Starting commit {commit} in the sandbox. It stops once nobody has used it for 15 minutes.',
    '正在沙箱中启动提交 {commit}。15 分钟无人使用后会自动停止。',
  ),
});

/** Shows how the start goes, and then leaves for the app. */
function Starting({ id, commit }: { id: string; commit: string }) {
  const t = useText(text);
  const show = useMessage();
  const trpc = useTRPC();
  const step = useQuery(trpc.runs.step.queryOptions({ runId: id, path: 'app' })).data;
  const failure = step?.status === 'blocked' ? step.reason : undefined;
  const link = useQuery(
    trpc.apps.link.queryOptions(
      { runId: id },
      { enabled: !failure, gcTime: 0, refetchInterval: ({ state }) => !state.data && ASK_EVERY_MS },
    ),
  ).data;
  useEffect(() => {
    if (link) location.replace(link);
  }, [link]);
  return (
    <>
      {failure ? (
        <Notice tone="bad" role="alert">
          {show(failure)}
        </Notice>
      ) : (
        <Notice role="status">{t('starting', { commit: commit.slice(0, 10) })}</Notice>
      )}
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
