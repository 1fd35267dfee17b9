'use client';

import { useQuery } from '@tanstack/react-query';
import { useParams } from 'next/navigation';
import { say } from '@/server/text/message';
import { Markdown } from '../content/markdown';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import { type Run, useTRPC } from '../lib/trpc';
import { Readiness } from '../repository/readiness';
import { Page, PageHeading } from '../shell/page';
import { BudgetEstimate } from '../steering/budget';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Section } from '../ui/card';
import { Link } from '../ui/link';
import { Notice } from '../ui/notice';
import { Loaded } from '../ui/states';
import { OpenQuestions } from './open-questions';
import { DiscardButton, ReviseButton } from './plan-actions';
import { PlanApproval } from './plan-approval';
import { PlanChange } from './plan-change';
import { PlanConflicts } from './plan-conflicts';
import { PlanEditor } from './plan-editor';
import { type Plan, usePlan } from './use-plan';

const text = defineText({
  title: say('Plan', '计划'),
  gate: say('Waiting for approval', '等待批准'),
  inForce: say('In force', '已生效'),
  inForceHow: say(
    'An edit here is a proposal: nothing changes until it is approved.',
    '在此所做的修改只是提议，批准之前不会有任何改变。',
  ),
  making: say('The splitter has not finished this plan', '拆分智能体尚未完成此计划'),
  toRun: say('Go to the run', '前往运行'),
  notes: say("The splitter's notes", '拆分智能体的说明'),
});

function PlanBody({ run, plan }: { run: Run; plan: Plan }) {
  const t = useText(text);
  const show = useMessage();
  const request = run.requests.find(({ path, kind }) => path === plan.path && kind === 'gate');
  const reason = run.steps.find(({ path }) => path === plan.path)?.reason;
  const toRun = (
    <Button asChild size="small">
      <Link href={routes.run(run.id)}>{t('toRun')}</Link>
    </Button>
  );
  return (
    <>
      <PageHeading
        title={t('title')}
        badges={
          plan.editable && (
            <Badge role="status" tone={plan.status === 'gate' ? 'warn' : 'good'}>
              {t(plan.status === 'gate' ? 'gate' : 'inForce')}
            </Badge>
          )
        }
        actions={
          <>
            <DiscardButton runId={run.id} plan={plan} />
            {plan.editable && <ReviseButton run={run} />}
          </>
        }
      />
      {plan.editable && plan.status === 'passed' && (
        <Notice actions={toRun}>{t('inForceHow')}</Notice>
      )}
      {plan.status !== 'gate' && plan.status !== 'passed' && (
        <Notice tone="accent" role="status" title={t('making')} actions={toRun}>
          {reason && show(reason)}
        </Notice>
      )}
      <PlanConflicts runId={run.id} plan={plan} />
      <PlanChange plan={plan} />
      <PlanEditor run={run} plan={plan} />
      {request && (
        <div className="flex flex-col gap-4">
          <PlanApproval
            key={JSON.stringify(request.commands)}
            runId={run.id}
            request={request}
            disabled={request.version !== plan.version}
          >
            <BudgetEstimate run={run} />
            <Readiness run={run} />
            <OpenQuestions runId={run.id} requestId={request.id} plan={plan} />
            {plan.notes && (
              <Section title={t('notes')}>
                <Markdown>{plan.notes}</Markdown>
              </Section>
            )}
          </PlanApproval>
        </div>
      )}
    </>
  );
}

export function PlanPage() {
  const t = useText(text);
  const { runId } = useParams<{ runId: string }>();
  const query = useQuery(useTRPC().runs.get.queryOptions({ runId }));
  const plan = usePlan(runId);
  const run = query.data;
  return (
    <Page
      wide
      title={t('title')}
      trail={
        run && [
          { label: run.project.name, href: routes.project(run.project.id) },
          { label: run.title, href: routes.run(runId) },
        ]
      }
    >
      <Loaded query={query}>
        {(loaded) => (
          <Loaded query={plan}>{(data) => <PlanBody run={loaded} plan={data} />}</Loaded>
        )}
      </Loaded>
    </Page>
  );
}
