import { lastSegment } from '@/server/model/run/step-path';
import { say } from '@/server/text/message';
import { countedTokens } from '@/server/text/token-count';
import { useFormat } from '../lib/format';
import { useStepName } from '../lib/names';
import { defineText, useMessage, useText } from '../lib/text';
import type { Attempt, Run, StepDetail } from '../lib/trpc';
import { useUrlState } from '../lib/url-state';
import { attemptStatus } from '../run/attempts';
import { Notice } from '../ui/notice';
import { StatusBadge } from '../ui/status';
import { Tabs } from '../ui/tabs';
import { Elapsed } from '../ui/time';
import { useAttemptTabs } from './attempt-tabs';

const text = defineText({
  label: say('Parts of the attempt', '本次尝试的内容'),
  round: say('Round {round}', '第 {round} 轮'),
  inherited: say('From an earlier run', '沿用自之前的运行'),
  tokens: say('{count} tokens', '{count} token'),
});

export function AttemptPanel({
  run,
  step,
  attempt,
}: {
  run: Run;
  step: StepDetail;
  attempt: Attempt;
}) {
  const t = useText(text);
  const show = useMessage();
  const format = useFormat();
  const stepName = useStepName();
  const [tab, setTab] = useUrlState('tab');
  const { outcome, agent, model, costUsd } = attempt;
  const tokens = countedTokens(attempt);
  const facts = [
    attempt.runId !== run.id && t('inherited'),
    t('round', { round: attempt.round }),
    agent && (model ? `${agent} (${model})` : agent),
    tokens !== null && t('tokens', { count: format.compact(tokens) }),
    costUsd !== null && format.dollars(costUsd),
  ];
  return (
    <div className="flex min-w-0 flex-col gap-2">
      <div className="flex min-h-8 flex-wrap items-center gap-x-2.5">
        <h2 className="text-base font-semibold">{stepName(lastSegment(attempt.path))}</h2>
        <StatusBadge status={attemptStatus(attempt)} />
        <p className="ml-auto text-xs text-muted">
          {facts.filter(Boolean).join(' · ')} ·{' '}
          <Elapsed from={attempt.startedAt ?? attempt.createdAt} to={attempt.endedAt} />
        </p>
      </div>
      {outcome && 'reason' in outcome && (
        <Notice tone={outcome.kind === 'error' ? 'warn' : 'bad'}>{show(outcome.reason)}</Notice>
      )}
      <Tabs
        label={t('label')}
        tabs={useAttemptTabs(run, step, attempt)}
        value={tab}
        onChange={setTab}
      />
    </div>
  );
}
