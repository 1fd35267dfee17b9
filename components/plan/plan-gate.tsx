import { Pencil } from 'lucide-react';
import type { Story } from '@/server/model/definitions/story';
import { say } from '@/server/text/message';
import { Markdown } from '../content/markdown';
import { defineText, useText } from '../lib/text';
import type { Run, RunRequest } from '../lib/trpc';
import { Readiness } from '../repository/readiness';
import { BudgetEstimate } from '../steering/budget';
import { useMayInRun } from '../team/rights';
import { Button } from '../ui/button';
import { Link } from '../ui/link';
import { OpenQuestions } from './open-questions';
import { DiscardButton } from './plan-actions';
import { PlanApproval } from './plan-approval';
import { PlanChange } from './plan-change';
import { PlanConflicts } from './plan-conflicts';
import { PlanFacts } from './plan-facts';
import { PlanStories } from './plan-stories';
import { type Plan, planRoute, usePlan, usePrd } from './use-plan';

const text = defineText({
  stories: say('{count, plural, one {# story} other {# stories}}', '{count} 个故事'),
  edit: say('Edit the plan', '编辑计划'),
});

const Facts = ({ runId, plan }: { runId: string; plan: Plan }) => (
  <PlanFacts plan={plan} prd={usePrd(runId, plan.prd, plan.stories).data} />
);

/** The plan's gate on the run's page. Editing has a page of its own. */
export function PlanGate({
  run,
  request,
  stories,
}: {
  run: Run;
  request: RunRequest;
  stories: Story[];
}) {
  const t = useText(text);
  const { data, isPending } = usePlan(run.id);
  const plan = data?.path === request.path ? data : undefined;
  const start = useMayInRun(run.id) && plan && (
    <>
      <Button asChild>
        <Link href={planRoute(run.id)}>
          <Pencil />
          {t('edit')}
        </Link>
      </Button>
      <DiscardButton runId={run.id} plan={plan} />
    </>
  );
  return (
    <PlanApproval
      runId={run.id}
      request={request}
      disabled={isPending || (plan !== undefined && plan.version !== request.version)}
      start={start}
    >
      <BudgetEstimate run={run} />
      <Readiness run={run} />
      {plan && (
        <>
          <Facts runId={run.id} plan={plan} />
          <PlanConflicts runId={run.id} plan={plan} />
          <PlanChange plan={plan} />
          <OpenQuestions runId={run.id} requestId={request.id} plan={plan} />
        </>
      )}
      {plan?.notes && <Markdown className="text-sm text-muted">{plan.notes}</Markdown>}
      <div className="flex flex-col gap-2">
        <h3 className="font-medium text-muted">{t('stories', { count: stories.length })}</h3>
        <PlanStories stories={stories} />
      </div>
    </PlanApproval>
  );
}
