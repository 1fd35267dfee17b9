import { useQuery } from '@tanstack/react-query';
import { isWithin } from '@/server/model/run/step-path';
import { say } from '@/server/text/message';
import { ArtifactView } from '../content/document';
import { Screenshots } from '../content/screenshots';
import { isImage } from '../lib/files';
import { useFormat } from '../lib/format';
import { defineText, useText } from '../lib/text';
import { type Run, useTRPC } from '../lib/trpc';
import { documentsOf } from '../step/outputs';
import { Section } from '../ui/card';
import { Loaded } from '../ui/states';
import type { Tab } from '../ui/tabs';

const text = defineText({
  screenshots: say('Screenshots', '截图'),
  landed: say(
    '{done} of {total, plural, one {# story} other {# stories}} landed in {time}.',
    '用时 {time}，{total} 个故事中有 {done} 个已合入。',
  ),
  cost: say('It cost {cost}.', '费用为 {cost}。'),
  atLeast: say('It cost at least {cost}.', '费用至少为 {cost}。'),
  noCost: say('The agents reported no cost.', '智能体未报告费用。'),
});

export function useRunScreenshotsTab(run: Run): Tab | false {
  const t = useText(text);
  const found = useQuery(useTRPC().overview.screenshots.queryOptions({ runId: run.id })).data ?? [];
  const shots = found
    .filter(({ name }) => isImage(name))
    .map((shot) => ({
      ...shot,
      label: run.stories.find(({ path }) => isWithin(shot.path, path))?.id,
    }));
  return (
    shots.length > 0 && {
      id: 'run-screenshots',
      label: t('screenshots'),
      content: <Screenshots runId={run.id} shots={shots} />,
    }
  );
}

/** The step that reports on the whole run, once it has. */
export const reportStep = (run: Run) =>
  run.steps.find(({ path, status }) => path === run.reportStep && status === 'passed');

export function useCostSentence({ usage: { costUsd, unpriced } }: Run): string {
  const t = useText(text);
  const format = useFormat();
  if (costUsd === null) return t('noCost');
  return t(unpriced > 0 ? 'atLeast' : 'cost', { cost: format.dollars(costUsd) });
}

export function Report({ run, path }: { run: Run; path: string }) {
  const t = useText(text);
  const format = useFormat();
  const cost = useCostSentence(run);
  const screenshots = useRunScreenshotsTab(run);
  const query = useQuery(useTRPC().runs.step.queryOptions({ runId: run.id, path }));
  const { stories, createdAt, endedAt = createdAt } = run;
  return (
    <div className="flex flex-col gap-6">
      <p className="text-base text-muted">
        {stories.length > 0 &&
          `${t('landed', { done: stories.filter(({ status }) => status === 'done').length, total: stories.length, time: format.duration(endedAt - createdAt) })} `}
        {cost}
      </p>
      <Loaded query={query}>
        {({ attempts }) =>
          attempts
            .slice(-1)
            .flatMap((attempt) =>
              documentsOf(attempt).map((artifact) => (
                <ArtifactView
                  key={artifact.id}
                  runId={run.id}
                  attempt={attempt}
                  artifact={artifact}
                />
              )),
            )
        }
      </Loaded>
      {screenshots && <Section title={screenshots.label}>{screenshots.content}</Section>}
    </div>
  );
}
