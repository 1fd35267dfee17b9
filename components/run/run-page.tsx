'use client';

import { useQuery } from '@tanstack/react-query';
import { useParams } from 'next/navigation';
import { ROOT } from '@/server/model/run/step-path';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { type Run, useTRPC } from '../lib/trpc';
import { Page } from '../shell/page';
import { DeliveredNotice } from '../steering/delivered';
import { Holds } from '../steering/holds';
import { Conversation } from '../talk/conversation';
import { Notice } from '../ui/notice';
import { Loaded } from '../ui/states';
import { PullRequestNotice } from '../workflows/pull-request';
import { Attention } from './attention';
import { BaseNotice } from './base-notice';
import { RunHeading } from './run-heading';
import { RunSummary } from './run-summary';
import { RunViews } from './run-views';
import { Troubles } from './troubles';

const text = defineText({
  unpublished: say(
    'The branch {branch} could not be updated in your repository',
    '无法更新你仓库中的分支 {branch}',
  ),
});

function RunBody({ run }: { run: Run }) {
  const t = useText(text);
  return (
    <>
      <RunHeading run={run} />
      <RunSummary run={run} />
      {run.pullRequest && (
        <PullRequestNotice runId={run.id} projectId={run.project.id} url={run.pullRequest} />
      )}
      <DeliveredNotice run={run} />
      {run.publishError && (
        <Notice tone="warn" title={t('unpublished', { branch: run.branch })}>
          {run.publishError}
        </Notice>
      )}
      <BaseNotice run={run} />
      <Holds run={run} />
      <Attention run={run} path={ROOT} />
      <Conversation run={run} />
      <Troubles run={run} />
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
