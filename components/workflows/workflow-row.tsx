import { CalendarClock, GitCommitHorizontal, Webhook } from 'lucide-react';
import type { Trigger } from '@/server/model/definitions/trigger';
import type { Step } from '@/server/model/definitions/workflow';
import { say } from '@/server/text/message';
import { useFormat } from '../lib/format';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import type { Outputs } from '../lib/trpc';
import { useMay } from '../team/rights';
import { Badge } from '../ui/badge';
import { Disclosure } from '../ui/disclosure';
import { Link } from '../ui/link';
import { Notice } from '../ui/notice';
import { StatusIcon, runStatus } from '../ui/status';
import { Ago } from '../ui/time';
import { StartDialog } from './start-dialog';
import { WorkflowGraph } from './workflow-graph';

const text = defineText({
  next: say('Next start: {at}', '下次启动：{at}'),
  uncommitted: say(
    'Commit it to the base branch for its triggers to listen',
    '提交到基础分支后，触发器才会生效',
  ),
  steps: say('Steps', '步骤'),
  runs: say('Past runs', '历史运行'),
});

export type ListedWorkflow = Outputs['workflows']['list']['workflows'][number];

function TriggerBadge({ trigger }: { trigger: Trigger }) {
  switch (trigger.type) {
    case 'manual':
      return null;
    case 'cron':
      return (
        <Badge>
          <CalendarClock />
          <span className="font-mono">{trigger.schedule}</span>
          {trigger.timezone}
        </Badge>
      );
    case 'git':
      return (
        <Badge>
          <GitCommitHorizontal />
          {trigger.event}
        </Badge>
      );
    case 'webhook':
      return [trigger.event ?? 'JSON'].flat().map((event) => (
        <Badge key={event}>
          <Webhook />
          {event}
        </Badge>
      ));
  }
}

export function WorkflowRow({
  projectId,
  workflow,
}: {
  projectId: string;
  workflow: ListedWorkflow;
}) {
  const t = useText(text);
  const show = useMessage();
  const format = useFormat();
  const may = useMay();
  const { name, source, fault, nextStart, runs } = workflow;
  const description = workflow.description ? show(workflow.description) : '';
  const triggers = workflow.triggers as Trigger[];
  const start = <StartDialog projectId={projectId} workflow={workflow} description={description} />;
  return (
    <li aria-label={name} className="flex flex-col gap-2.5 px-4 py-3">
      <div className="flex items-start justify-between gap-4">
        <div className="flex min-w-0 flex-col gap-1">
          <div className="flex flex-wrap items-center gap-2">
            <h3 className="font-medium wrap-anywhere">{name}</h3>
            {source !== 'builtIn' &&
              triggers.map((trigger, index) => <TriggerBadge key={index} trigger={trigger} />)}
          </div>
          {description && <p className="text-muted">{description}</p>}
          {nextStart && (
            <time dateTime={new Date(nextStart).toISOString()} className="text-xs text-muted">
              {t('next', { at: format.dateTime(nextStart) })}
            </time>
          )}
          {source === 'uncommitted' && triggers.some(({ type }) => type !== 'manual') && (
            <p className="text-xs text-warn">{t('uncommitted')}</p>
          )}
        </div>
        {!fault && may('member', projectId) && start}
      </div>
      {fault ? (
        <Notice tone="bad">{show(fault)}</Notice>
      ) : (
        <Disclosure
          summary={t('steps')}
          defaultOpen={source !== 'builtIn'}
          summaryClassName="text-xs text-muted"
        >
          <div className="pt-2">
            <WorkflowGraph name={name} steps={workflow.steps as Step[]} />
          </div>
        </Disclosure>
      )}
      {runs.length > 0 && (
        <ul aria-label={t('runs')} className="-mx-1.5 flex flex-wrap text-xs text-muted">
          {runs.map(({ id, title, status, createdAt }) => (
            <li key={id}>
              <Link
                href={routes.run(id)}
                title={title}
                className="flex h-7 items-center gap-1.5 rounded-md px-1.5 hover:bg-hover"
              >
                <StatusIcon status={runStatus(status)} className="size-3.5" />
                <Ago at={createdAt} />
              </Link>
            </li>
          ))}
        </ul>
      )}
    </li>
  );
}
