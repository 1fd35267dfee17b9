'use client';

import { useQuery } from '@tanstack/react-query';
import { Workflow } from 'lucide-react';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { type Outputs, useTRPC } from '../lib/trpc';
import { ProjectFrame } from '../project/project-frame';
import { Code } from '../ui/badge';
import { List, Section } from '../ui/card';
import { Notice } from '../ui/notice';
import { Empty, Loaded } from '../ui/states';
import { Activity } from './activity';
import { type ListedWorkflow, WorkflowRow } from './workflow-row';

const text = defineText({
  title: say('Workflows', '工作流'),
  own: say('Your workflows', '你的工作流'),
  none: say('None of your own yet', '还没有自己的工作流'),
  how: say(
    'Run "harness init" in the repository for a first one.',
    '在仓库中运行“harness init”即可创建第一个。',
  ),
  builtIn: say('Built in', '内置工作流'),
  eject: say(
    'To change one, or to have its trigger listen, run "harness eject NAME" and commit the copy.',
    '如需修改或启用其触发器，请运行“harness eject 名称”并提交副本。',
  ),
  webhook: say('Send webhooks to', 'Webhook 地址'),
  noSecret: say(
    'Webhooks are refused until the project has a secret named WEBHOOK_SECRET',
    '项目中添加名为 WEBHOOK_SECRET 的密钥后，才会接受 webhook',
  ),
});

function Workflows({
  projectId,
  workflows,
  webhook,
}: { projectId: string } & Outputs['workflows']['list']) {
  const t = useText(text);
  const own = workflows.filter(({ source }) => source !== 'builtIn');
  const list = (some: ListedWorkflow[]) => (
    <List>
      {some.map((workflow) => (
        <WorkflowRow key={workflow.name} projectId={projectId} workflow={workflow} />
      ))}
    </List>
  );
  return (
    <>
      <Section title={t('own')}>
        {own.length > 0 ? (
          list(own)
        ) : (
          <Empty icon={<Workflow />} title={t('none')}>
            {t('how')}
          </Empty>
        )}
        {own.some(({ triggers }) => triggers.some(({ type }) => type === 'webhook')) && (
          <Notice
            tone={webhook.hasSecret ? 'neutral' : 'warn'}
            title={t(webhook.hasSecret ? 'webhook' : 'noSecret')}
          >
            <Code className="text-ink select-all">{webhook.url}</Code>
          </Notice>
        )}
      </Section>
      <Activity projectId={projectId} />
      <Section title={t('builtIn')} description={t('eject')}>
        {list(workflows.filter(({ source }) => source === 'builtIn'))}
      </Section>
    </>
  );
}

const REREAD_MS = { soonest: 1000, latest: 30_000 };

/** The list is costly to read, so it follows the next start and the clock, not every change. */
function untilReread(workflows: ListedWorkflow[] = []): number {
  const next = Math.min(...workflows.map(({ nextStart }) => nextStart ?? Infinity));
  return Math.min(Math.max(next - Date.now(), 0) + REREAD_MS.soonest, REREAD_MS.latest);
}

function Listing({ projectId }: { projectId: string }) {
  const query = useQuery({
    ...useTRPC().workflows.list.queryOptions({ projectId }),
    refetchOnWindowFocus: true,
    refetchInterval: ({ state }) => untilReread(state.data?.workflows),
  });
  return (
    <Loaded query={query}>{(listing) => <Workflows projectId={projectId} {...listing} />}</Loaded>
  );
}

export function WorkflowsPage() {
  return (
    <ProjectFrame title={useText(text)('title')}>
      {({ id }) => <Listing projectId={id} />}
    </ProjectFrame>
  );
}
