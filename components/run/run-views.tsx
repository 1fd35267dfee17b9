import {
  Activity,
  ChartGantt,
  ClipboardCheck,
  Columns3,
  FileText,
  FlaskConical,
  Route,
  SquareTerminal,
  Workflow,
} from 'lucide-react';
import { Suspense, lazy } from 'react';
import { say } from '@/server/text/message';
import { useCommentsTab } from '../comments/thread-card';
import { useThreads } from '../comments/threads';
import { Document } from '../content/document';
import { defineText, useText } from '../lib/text';
import type { Run } from '../lib/trpc';
import { useUrlState } from '../lib/url-state';
import { TraceView } from '../plan/trace-view';
import { RunTests } from '../repository/run-tests';
import { Timeline } from '../timeline/timeline';
import { Loading } from '../ui/states';
import { Tabs } from '../ui/tabs';
import { Board } from './board';
import { Feed } from './feed';
import { LiveLogs } from './live-logs';
import { Report, reportStep } from './report';

const StoryGraph = lazy(() => import('../graph/story-graph'));
const RunSteps = lazy(() => import('../workflows/run-steps'));

const text = defineText({
  views: say('Views of the run', '运行视图'),
  board: say('Board', '看板'),
  report: say('Report', '报告'),
  graph: say('Graph', '依赖图'),
  timeline: say('Timeline', '时间线'),
  feed: say('Activity', '动态'),
  tests: say('Tests', '测试'),
  trace: say('Trace', '追溯'),
  steps: say('Steps', '步骤'),
  logs: say('Logs', '日志'),
});

export function RunViews({ run }: { run: Run }) {
  const t = useText(text);
  const [view, setView] = useUrlState('view');
  const hasStories = run.stories.length > 0;
  const report = run.status === 'done' && reportStep(run);
  const comments = useCommentsTab(run.id, useThreads(run.id), true);
  const prd = run.documents.find(({ name }) => name === 'PRD.md');
  const board = (
    <div className="flex flex-col gap-6">
      <Board run={run} />
      {run.status === 'running' && <LiveLogs run={run} />}
    </div>
  );
  return (
    <Tabs
      label={t('views')}
      value={view}
      onChange={setView}
      tabs={[
        report && {
          id: 'report',
          label: t('report'),
          icon: <ClipboardCheck />,
          content: <Report run={run} path={report.path} />,
        },
        hasStories && { id: 'board', label: t('board'), icon: <Columns3 />, content: board },
        hasStories && {
          id: 'graph',
          label: t('graph'),
          icon: <Workflow />,
          content: (
            <Suspense fallback={<Loading />}>
              <StoryGraph run={run} />
            </Suspense>
          ),
        },
        !hasStories &&
          !prd && {
            id: 'steps',
            label: t('steps'),
            icon: <Workflow />,
            content: (
              <Suspense fallback={<Loading />}>
                <RunSteps run={run} />
              </Suspense>
            ),
          },
        { id: 'logs', label: t('logs'), icon: <SquareTerminal />, content: <LiveLogs run={run} /> },
        {
          id: 'timeline',
          label: t('timeline'),
          icon: <ChartGantt />,
          content: <Timeline run={run} />,
        },
        { id: 'tests', label: t('tests'), icon: <FlaskConical />, content: <RunTests run={run} /> },
        { id: 'feed', label: t('feed'), icon: <Activity />, content: <Feed runId={run.id} /> },
        comments,
        prd &&
          hasStories && {
            id: 'trace',
            label: t('trace'),
            icon: <Route />,
            content: <TraceView runId={run.id} />,
          },
        prd && {
          id: 'prd',
          label: 'PRD',
          icon: <FileText />,
          content: <Document runId={run.id} file={prd} />,
        },
      ]}
    />
  );
}
