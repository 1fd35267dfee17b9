'use client';

import { useQuery } from '@tanstack/react-query';
import { ChevronDown, ChevronUp } from 'lucide-react';
import { useParams, usePathname, useRouter } from 'next/navigation';
import { say } from '@/server/text/message';
import { useKey } from '../lib/keys';
import { useStepName } from '../lib/names';
import { routes, stepPathOf } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import { type Run, type StepDetail, useTRPC } from '../lib/trpc';
import { useUrlState } from '../lib/url-state';
import { Attention } from '../run/attention';
import { ScriptedBadge } from '../run/scripted-badge';
import { Page, PageHeading } from '../shell/page';
import { Code } from '../ui/badge';
import { IconButton } from '../ui/button';
import { Link } from '../ui/link';
import { Loaded } from '../ui/states';
import { StatusBadge, StatusIcon } from '../ui/status';
import { AttemptPanel } from './attempt-panel';
import { STEP_ACTIONS } from './step-actions';
import { StepOverview } from './step-overview';
import { OVERVIEW, StepRail } from './step-rail';
import { StoryOutcome } from './story-outcome';

const text = defineText({
  after: say('After', '依赖'),
  previous: say('Previous story', '上一个故事'),
  next: say('Next story', '下一个故事'),
});

function Neighbours({ run, path }: { run: Run; path: string }) {
  const t = useText(text);
  const router = useRouter();
  const index = run.stories.findIndex((story) => story.path === path);
  const [previous, next] = index < 0 ? [] : [run.stories[index - 1], run.stories[index + 1]];
  const go = (story?: { path: string }) => (): void =>
    story && router.push(routes.step(run.id, story.path));
  useKey('[', go(previous));
  useKey(']', go(next));
  return (
    index >= 0 && (
      <div className="flex items-center text-xs text-muted tabular-nums">
        <span className="mr-2 max-sm:hidden">
          {index + 1} / {run.stories.length}
        </span>
        <IconButton label={t('previous')} disabled={!previous} onClick={go(previous)}>
          <ChevronUp />
        </IconButton>
        <IconButton label={t('next')} disabled={!next} onClick={go(next)}>
          <ChevronDown />
        </IconButton>
      </div>
    )
  );
}

function StepBody({ run, step }: { run: Run; step: StepDetail }) {
  const t = useText(text);
  const show = useMessage();
  const stepName = useStepName();
  const [attemptId] = useUrlState('attempt');
  const { story } = step;
  const isLeaf = step.steps.length === 0;
  const chosen =
    step.attempts.find(({ id }) => id === attemptId) ??
    (isLeaf && attemptId !== OVERVIEW ? step.attempts.at(-1) : undefined);
  const dependencies = run.stories.filter(({ id }) => story?.dependsOn.includes(id));
  const isIdle = step.status === 'waiting' || step.status === 'pending' || step.status === 'ready';
  return (
    <>
      <PageHeading
        title={story?.title ?? stepName(step.id)}
        badges={
          <>
            <StatusBadge status={story?.status ?? step.status} />
            {run.scripted && <ScriptedBadge />}
          </>
        }
        actions={STEP_ACTIONS.map((Action, index) => (
          <Action key={index} run={run} step={step} />
        ))}
      >
        {story && <Code>{[story.id, story.priority].filter(Boolean).join(' · ')}</Code>}
        {dependencies.length > 0 && (
          <span className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs">
            {t('after')}
            {dependencies.map(({ id, path, status, title }) => (
              <Link
                key={path}
                href={routes.step(run.id, path)}
                title={title}
                className="flex items-center gap-1 font-mono hover:text-ink"
              >
                <StatusIcon status={status} />
                {id}
              </Link>
            ))}
          </span>
        )}
        {isIdle && step.reason && <span className="text-xs">{show(step.reason)}</span>}
      </PageHeading>
      <Attention run={run} path={step.path} />
      <div className="flex flex-col gap-x-8 gap-y-3 md:flex-row">
        <StepRail step={step} chosen={chosen} />
        <div className="min-w-0 flex-1">
          {chosen ? (
            <AttemptPanel key={chosen.id} run={run} step={step} attempt={chosen} />
          ) : (
            <div className="flex flex-col gap-4">
              {story && <StoryOutcome step={step} story={story} />}
              <StepOverview run={run} step={step} />
            </div>
          )}
        </div>
      </div>
    </>
  );
}

/** A story, or any other step of a run. */
export function StepPage() {
  const trpc = useTRPC();
  const stepName = useStepName();
  const path = stepPathOf(usePathname());
  const { runId } = useParams<{ runId: string }>();
  const runQuery = useQuery(trpc.runs.get.queryOptions({ runId }));
  const stepQuery = useQuery(trpc.runs.step.queryOptions({ runId, path }));
  const known = runQuery.data;
  const detail = stepQuery.data;
  const trail = known && [
    { label: known.project.name, href: routes.project(known.project.id) },
    { label: known.title, href: routes.run(runId) },
  ];
  return (
    <Page
      wide
      title={detail && (known?.itemTitles[path] ?? detail.story?.id ?? stepName(detail.id))}
      trail={trail}
      actions={known && <Neighbours run={known} path={path} />}
    >
      <Loaded query={runQuery}>
        {(run) => <Loaded query={stepQuery}>{(step) => <StepBody run={run} step={step} />}</Loaded>}
      </Loaded>
    </Page>
  );
}
