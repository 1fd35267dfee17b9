import { Pencil } from 'lucide-react';
import type { Story } from '@/server/model/definitions/story';
import { say } from '@/server/text/message';
import { Markdown } from '../content/markdown';
import { defineText, useText } from '../lib/text';
import type { Run, RunRequest, StepDetail } from '../lib/trpc';
import { Readiness } from '../repository/readiness';
import { SinceLastDecision, lastDecisionAt } from '../review/since-last-decision';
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
  doubts: say(
    '{count, plural, one {# open point} other {# open points}} below',
    '下方有 {count} 个待确认事项',
  ),
  edit: say('Edit the plan', '编辑计划'),
});

const Facts = ({ runId, plan }: { runId: string; plan: Plan }) => (
  <PlanFacts plan={plan} prd={usePrd(runId, plan.prd, plan.stories).data} />
);

/** The plan's gate. Editing has a page of its own. */
export function PlanGate({
  run,
  request,
  step,
  stories,
}: {
  run: Run;
  request: RunRequest;
  step: StepDetail;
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
          <span className="max-sm:sr-only">{t('edit')}</span>
        </Link>
      </Button>
      <DiscardButton runId={run.id} plan={plan} />
    </>
  );
  const doubts = plan ? plan.questions.length + plan.assumptions.length : 0;
  const aside = (
    <>
      <Readiness run={run} />
      <BudgetEstimate run={run} />
      {plan && <Facts runId={run.id} plan={plan} />}
    </>
  );
  return (
    <PlanApproval
      runId={run.id}
      request={request}
      disabled={isPending || (plan !== undefined && plan.version !== request.version)}
      start={start}
      aside={aside}
    >
      {lastDecisionAt(step) && (
        <div
          role="group"
          tabIndex={0}
          className="max-h-72 overflow-y-auto rounded-lg border bg-subtle p-4"
        >
          <SinceLastDecision runId={run.id} step={step} />
        </div>
      )}
      {plan && (
        <>
          <PlanConflicts runId={run.id} plan={plan} />
          <PlanChange plan={plan} />
        </>
      )}
      <div className="flex flex-col gap-2">
        <div className="flex items-baseline justify-between gap-3">
          <h2 className="font-medium text-muted">{t('stories', { count: stories.length })}</h2>
          {doubts > 0 && (
            <a href="#questions" className="font-medium text-warn underline">
              {t('doubts', { count: doubts })}
            </a>
          )}
        </div>
        <PlanStories stories={stories} />
      </div>
      {plan && (
        <div id="questions" className="empty:hidden">
          <OpenQuestions runId={run.id} requestId={request.id} plan={plan} />
        </div>
      )}
      {plan?.notes && <Markdown className="text-sm text-muted">{plan.notes}</Markdown>}
    </PlanApproval>
  );
}
