import { GitBranch, Pencil } from 'lucide-react';
import { useState } from 'react';
import { LONGEST_TITLE } from '@/server/model/run/title';
import { say } from '@/server/text/message';
import { shortCommit } from '../lib/format';
import { defineText, useMessage, useText } from '../lib/text';
import { type Run, useTRPCClient } from '../lib/trpc';
import { PageHeading } from '../shell/page';
import { ActDialog } from '../steering/act-dialog';
import { ForMembers } from '../team/rights';
import { Code } from '../ui/badge';
import { IconButton } from '../ui/button';
import { Field, Input } from '../ui/field';
import { StatusBadge, runStatus } from '../ui/status';
import { Ago } from '../ui/time';
import { RUN_ACTIONS } from './run-actions';
import { ScriptedBadge } from './scripted-badge';

const text = defineText({
  rename: say('Rename the run', '重命名运行'),
  renameHint: say('Its branch keeps its name.', '分支名称保持不变。'),
  title: say('Title', '标题'),
  save: say('Rename', '重命名'),
  parameters: say('Parameters', '参数'),
  manual: say('started by {by}', '由 {by} 启动'),
  issue: say('started by {by} for issue #{number}', '由 {by} 为议题 #{number} 启动'),
  cron: say('started by the schedule {event}', '由定时计划 {event} 启动'),
  webhook: say('started by a webhook', '由 Webhook 启动'),
  event: say('started by {event}', '由 {event} 启动'),
});

function Rename({ run }: { run: Run }) {
  const t = useText(text);
  const client = useTRPCClient();
  const [isOpen, setOpen] = useState(false);
  return (
    <ForMembers runId={run.id}>
      <IconButton
        label={t('rename')}
        className="-mx-1.5 [&_svg]:size-3.5"
        onClick={() => setOpen(true)}
      >
        <Pencil />
      </IconButton>
      {isOpen && (
        <ActDialog
          title={t('rename')}
          description={t('renameHint')}
          confirm={t('save')}
          act={(form) =>
            client.runs.rename.mutate({ runId: run.id, title: String(form.get('title')) })
          }
          onClose={() => setOpen(false)}
        >
          <Field label={t('title')}>
            <Input
              name="title"
              required
              pattern=".*\S.*"
              maxLength={LONGEST_TITLE}
              defaultValue={run.title}
            />
          </Field>
        </ActDialog>
      )}
    </ForMembers>
  );
}

function StartedBy({ started: { by, trigger, issue } }: Pick<Run, 'started'>) {
  const t = useText(text);
  if (issue) {
    return (
      <a href={issue.url} target="_blank" rel="noreferrer" className="underline hover:text-ink">
        {t('issue', { by, number: String(issue.number) })}
      </a>
    );
  }
  if (!trigger) return t('manual', { by });
  const { type, event, pull_request: pull, commit } = trigger;
  if (!event) return t('webhook');
  const subject = pull ? `#${pull}` : commit && shortCommit(commit);
  return t(type === 'cron' ? 'cron' : 'event', { event: `${event} ${subject ?? ''}`.trim() });
}

function Parameters({ run }: { run: Run }) {
  const t = useText(text);
  // A question is its run's title already.
  const parameters = run.started.parameters.filter(({ value }) => value !== run.title);
  return (
    parameters.length > 0 && (
      <dl
        aria-label={t('parameters')}
        className="flex basis-full flex-wrap gap-1.5 overflow-hidden pt-1 font-mono text-xs/5"
      >
        {parameters.map(({ name, value }) => (
          <div key={name} className="flex max-w-full gap-1.5 rounded border bg-subtle px-1.5">
            <dt className="shrink-0">{name}</dt>
            <dd title={value} className="max-w-96 truncate text-ink">
              {value}
            </dd>
          </div>
        ))}
      </dl>
    )
  );
}

export function RunHeading({ run }: { run: Run }) {
  const show = useMessage();
  return (
    <PageHeading
      title={run.title}
      badges={
        <>
          <Rename run={run} />
          <span role="status" className="flex">
            <StatusBadge status={runStatus(run.status)} />
          </span>
        </>
      }
      actions={RUN_ACTIONS.map((Action, index) => (
        <Action key={index} run={run} />
      ))}
    >
      <span className="text-xs/5">
        {show(run.started.workflow)} · <StartedBy started={run.started} /> ·{' '}
        <Ago at={run.createdAt} />
      </span>
      <span className="flex items-center gap-1.5">
        <GitBranch />
        <Code>
          {run.branch} → {run.baseBranch}
        </Code>
      </span>
      {run.scripted && <ScriptedBadge />}
      <Parameters run={run} />
    </PageHeading>
  );
}
