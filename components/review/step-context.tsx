import { useQuery } from '@tanstack/react-query';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { type Run, type StepDetail, useTRPC } from '../lib/trpc';
import { useUrlState } from '../lib/url-state';
import { pageOfStep } from '../run/event-list';
import { useAttemptTabs } from '../step/attempt-tabs';
import { Tabs } from '../ui/tabs';

const text = defineText({ label: say('The work so far', '目前的工作') });

function LastAttempt({ run, step, path }: { run: Run; step: StepDetail; path: string }) {
  const t = useText(text);
  const [tab, setTab] = useUrlState('review');
  const attempt = step.attempts.findLast((each) => each.path === path);
  const tabs = useAttemptTabs(run, step, attempt);
  return <Tabs label={t('label')} tabs={tabs} value={tab} onChange={setTab} className="mt-2" />;
}

/** What a step had done when it stopped for a person. */
export function StepContext({ run, path }: { run: Run; path: string }) {
  const options = useTRPC().runs.step.queryOptions({ runId: run.id, path: pageOfStep(path) });
  const step = useQuery(options).data;
  return step && <LastAttempt run={run} step={step} path={path} />;
}
