import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { type Run, type StepDetail, useTRPC } from '../lib/trpc';
import { useUrlState } from '../lib/url-state';
import { pageOfStep } from '../run/event-list';
import { useAttemptTabs } from '../step/attempt-tabs';
import { Tabs } from '../ui/tabs';
import { Beside } from './beside';
import { StoryBrief } from './story-brief';

const text = defineText({ label: say('The work so far', '目前的工作') });

/** The story that a step belongs to, or else the step itself. */
export const useStoryOf = (runId: string, path: string): StepDetail | undefined =>
  useQuery(useTRPC().runs.step.queryOptions({ runId, path: pageOfStep(path) })).data;

function LastAttempt({ run, story, path }: { run: Run; story: StepDetail; path: string }) {
  const t = useText(text);
  const [tab, setTab] = useUrlState('review');
  const attempt = story.attempts.findLast((each) => each.path === path);
  // Its outputs would only repeat the question or the reason.
  const tabs = useAttemptTabs(run, story, attempt).filter(
    (tab) => tab && tab.id !== 'output' && tab.id !== 'result',
  );
  return <Tabs label={t('label')} tabs={tabs} value={tab} onChange={setTab} />;
}

/** A question or a block, above what its step had done when it stopped. */
export function StepContext({
  run,
  path,
  children,
}: {
  run: Run;
  path: string;
  children: ReactNode;
}) {
  const story = useStoryOf(run.id, path);
  return (
    <Beside aside={story && <StoryBrief story={story} />}>
      <div className="rounded-lg border border-line-strong p-4 text-base shadow-xs">{children}</div>
      {story && <LastAttempt run={run} story={story} path={path} />}
    </Beside>
  );
}
