import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { say } from '@/server/text/message';
import { useFormat } from '../lib/format';
import { defineText, useText } from '../lib/text';
import { type Run, useTRPC } from '../lib/trpc';
import { ForMembers } from '../team/rights';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import { BudgetDialog } from './budget-dialog';

const text = defineText({
  change: say('Change the budget', '修改预算'),
  title: say(
    'Budget {usd} and {tokens} tokens. Estimate: about {estimatedUsd} and {estimatedTokens} tokens.',
    '预算 {usd}、{tokens} Token。预估约 {estimatedUsd}、{estimatedTokens} Token。',
  ),
  measured: say(
    'The estimate comes from {count, plural, one {# story} other {# stories}} that landed in this project.',
    '预估依据本项目已合入的 {count} 个故事。',
  ),
  assumed: say(
    'The estimate is an assumption: this project has landed no priced story yet.',
    '预估只是假设值：本项目还没有带费用记录的已合入故事。',
  ),
  over: say(
    'It is above the budget, so the run would probably pause to ask you.',
    '预估高于预算，运行很可能会中途暂停并询问你。',
  ),
});

export function BudgetButton({ run }: { run: Run }) {
  const t = useText(text);
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <ForMembers runId={run.id}>
        <Button size="small" onClick={() => setOpen(true)}>
          {t('change')}
        </Button>
      </ForMembers>
      {isOpen && <BudgetDialog run={run} onClose={() => setOpen(false)} />}
    </>
  );
}

/** What approving a plan is likely to cost, beside what it may. */
export function BudgetEstimate({ run }: { run: Run }) {
  const t = useText(text);
  const { dollars, compact } = useFormat();
  const estimate = useQuery(
    useTRPC().steering.budget.queryOptions({ runId: run.id }, { meta: { live: true } }),
  ).data?.estimate;
  if (!estimate) return null;
  const { run_usd, run_tokens } = run.settings.budget;
  const isOver = estimate.usd > run_usd || estimate.tokens > run_tokens;
  const title = t('title', {
    usd: dollars(run_usd),
    tokens: compact(run_tokens),
    estimatedUsd: dollars(estimate.usd),
    estimatedTokens: compact(estimate.tokens),
  });
  return (
    <Notice tone={isOver ? 'warn' : 'neutral'} title={title} actions={<BudgetButton run={run} />}>
      {estimate.samples > 0 ? t('measured', { count: estimate.samples }) : t('assumed')}{' '}
      {isOver && t('over')}
    </Notice>
  );
}
