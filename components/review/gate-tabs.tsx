import { History } from 'lucide-react';
import { isWithin, parentPath } from '@/server/model/run/step-path';
import { say } from '@/server/text/message';
import { useCommentsTab } from '../comments/thread-card';
import { useThreads } from '../comments/threads';
import { defineText, useText } from '../lib/text';
import type { Attempt, Run, StepDetail } from '../lib/trpc';
import { useRunScreenshotsTab } from '../run/report';
import { useAttemptTabs } from '../step/attempt-tabs';
import { codeOf } from '../step/outputs';
import type { Tab } from '../ui/tabs';
import { DeliveryChanges } from './delivery-changes';
import { SinceLastDecision, lastDecisionAt } from './since-last-decision';

const text = defineText({ since: say('Since the last review', '上次审批以来') });

/** These tell how the work was made. A gate shows them only when it has nothing else. */
const MAKING = new Set(['log', 'prompt', 'result']);

interface Reviewed {
  step: StepDetail;
  /** The story that the step belongs to, or else the step again. */
  story: StepDetail;
  attempt: Attempt | undefined;
}

export function useGateTabs(run: Run, { step, story, attempt }: Reviewed): Tab[] {
  const t = useText(text);
  const isDelivery = step.path === run.reportStep;
  const all = useAttemptTabs(run, story, attempt).filter((tab) => !!tab);
  const screenshots = useRunScreenshotsTab(run);
  const threads = useThreads(run.id).filter(({ path }) => isWithin(path, parentPath(step.path)));
  const comments = useCommentsTab(run.id, threads);
  const code = codeOf(attempt);
  const work = all
    .filter(({ id }) => !MAKING.has(id))
    .map((tab) =>
      tab.id === 'changes' && isDelivery && code
        ? { ...tab, content: <DeliveryChanges run={run} code={code} path={step.path} /> }
        : tab,
    );
  const since = lastDecisionAt(step) && {
    id: 'since',
    icon: <History />,
    label: t('since'),
    content: <SinceLastDecision runId={run.id} step={step} />,
  };
  const tabs = [since, ...(work.length > 0 ? work : all), isDelivery && screenshots, comments];
  return tabs.filter((tab) => !!tab);
}
