'use client';

import { useQuery } from '@tanstack/react-query';
import { GitBranch } from 'lucide-react';
import { useParams } from 'next/navigation';
import { ROOT } from '@/server/model/run/step-path';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { type Run, useTRPC } from '../lib/trpc';
import { Answer } from '../pipelines/answer';
import { Page, PageHeading } from '../shell/page';
import { Holds } from '../steering/holds';
import { Code } from '../ui/badge';
import { Notice } from '../ui/notice';
import { Loaded } from '../ui/states';
import { StatusBadge, runStatus } from '../ui/status';
import { Ago } from '../ui/time';
import { PullRequestNotice } from '../workflows/pull-request';
import { Attention } from './attention';
import { BaseNotice } from './base-notice';
import { RUN_ACTIONS } from './run-actions';
import { RunSummary } from './run-summary';
import { RunViews } from './run-views';
import { ScriptedBadge } from './scripted-badge';

const text = defineText({
  unpublished: say(
    'The branch {branch} could not be updated in your repository',
    '无法更新你仓库中的分支 {branch}',
  ),
  delivered: say('Delivered. The code is on {branch}.', '已交付，代码已在 {branch} 上。'),
});

function RunBody({ run }: { run: Run }) {
  const t = useText(text);
  return (
    <>
      <PageHeading
        title={run.title}
        badges={
          <>
            <span role="status" className="flex">
              <StatusBadge status={runStatus(run.status)} />
            </span>
            {run.scripted && <ScriptedBadge />}
          </>
        }
        actions={RUN_ACTIONS.map((Action, index) => (
          <Action key={index} run={run} />
        ))}
      >
        <span className="flex items-center gap-1.5">
          <GitBranch />
          <Code>
            {run.branch} → {run.baseBranch}
          </Code>
        </span>
        <Ago at={run.createdAt} className="text-xs" />
      </PageHeading>
      <RunSummary run={run} />
      {run.pullRequest && (
        <PullRequestNotice runId={run.id} projectId={run.project.id} url={run.pullRequest} />
      )}
      {run.delivered && !run.pullRequest && (
        <Notice tone="good">{t('delivered', { branch: run.deliveredTo })}</Notice>
      )}
      {run.publishError && (
        <Notice tone="warn" title={t('unpublished', { branch: run.branch })}>
          {run.publishError}
        </Notice>
      )}
      <BaseNotice run={run} />
      <Holds run={run} />
      <Attention run={run} path={ROOT} />
      <Answer run={run} />
      <RunViews run={run} />
    </>
  );
}

export function RunPage() {
  const { runId } = useParams<{ runId: string }>();
  const query = useQuery(useTRPC().runs.get.queryOptions({ runId }));
  const project = query.data?.project;
  return (
    <Page
      wide
      title={query.data?.title}
      trail={project && [{ label: project.name, href: routes.project(project.id) }]}
    >
      <Loaded query={query}>{(run) => <RunBody run={run} />}</Loaded>
    </Page>
  );
}
