import { useQuery } from '@tanstack/react-query';
import { ROOT } from '@/server/model/run/step-path';
import { say } from '@/server/text/message';
import { usePathName } from '../lib/names';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import { type Run, type StepDetail, useTRPC } from '../lib/trpc';
import { Attention } from '../run/attention';
import { pageOfStep } from '../run/event-list';
import { PageHeading } from '../shell/page';
import { Button } from '../ui/button';
import { Link } from '../ui/link';
import { Loaded } from '../ui/states';
import { StatusBadge } from '../ui/status';
import { Ago } from '../ui/time';

const text = defineText({
  approved: say('{by} approved this.', '{by} 已批准。'),
  rejected: say('{by} sent this back.', '{by} 已驳回。'),
  answered: say('{by} answered.', '{by} 已回答。'),
  retried: say('{by} had this tried again.', '{by} 已要求重试。'),
  nothing: say('There is nothing to decide here now.', '目前这里没有需要决定的事项。'),
  returns: say('The next version will appear here.', '新版本将显示在这里。'),
  toRun: say('Go to the run', '前往运行'),
  toStep: say('See the work', '查看工作内容'),
});

const DECISIONS = ['approved', 'rejected', 'answered', 'retried'] as const;
type Decision = Extract<StepDetail['history'][number], { text?: string }> & {
  type: (typeof DECISIONS)[number];
};

function LastDecision({ run, step }: { run: Run; step: StepDetail }) {
  const t = useText(text);
  const show = useMessage();
  const last = step.history.findLast(
    (event): event is Decision =>
      event.path === step.path && DECISIONS.some((type) => type === event.type),
  );
  const isOver = run.status === 'done' || run.status === 'cancelled' || step.status === 'skipped';
  return (
    <div role="status" className="flex flex-col gap-2 rounded-lg border p-4">
      <p className="flex flex-wrap items-baseline justify-between gap-x-3 font-medium">
        {last ? t(last.type, { by: last.by }) : t('nothing')}
        {last && <Ago at={last.at} className="text-xs font-normal text-muted" />}
      </p>
      {last?.text && (
        <blockquote className="line-clamp-6 border-l-2 border-line-strong pl-3 wrap-anywhere whitespace-pre-wrap text-muted">
          {last.text}
        </blockquote>
      )}
      {step.reason && <p className="wrap-anywhere text-muted">{show(step.reason)}</p>}
      {last?.type === 'rejected' && !isOver && <p className="text-muted">{t('returns')}</p>}
    </div>
  );
}

/** In place of a gate that is not open: what became of it, and what else in the run waits. */
export function Decided({ run, path }: { run: Run; path: string }) {
  const t = useText(text);
  const pathName = usePathName();
  const query = useQuery(useTRPC().runs.step.queryOptions({ runId: run.id, path }));
  const actions = (
    <>
      <Button asChild>
        <Link href={routes.step(run.id, pageOfStep(path))}>{t('toStep')}</Link>
      </Button>
      <Button asChild>
        <Link href={routes.run(run.id)}>{t('toRun')}</Link>
      </Button>
    </>
  );
  return (
    <Loaded query={query}>
      {(step) => (
        <>
          <PageHeading
            title={pathName(path)}
            badges={<StatusBadge status={step.status} />}
            actions={actions}
          />
          <LastDecision run={run} step={step} />
          <Attention run={run} path={ROOT} />
        </>
      )}
    </Loaded>
  );
}
