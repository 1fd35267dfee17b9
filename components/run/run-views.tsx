import { Activity, ClipboardCheck, Columns3, FileText, FlaskConical, Workflow } from 'lucide-react';
import { type ReactNode, Suspense, lazy } from 'react';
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
import { Segmented } from '../ui/segmented';
import { Loading } from '../ui/states';
import { type Tab, Tabs, currentTab } from '../ui/tabs';
import { Board } from './board';
import { Feed } from './feed';
import { LiveLogs, WithLiveLogs } from './live-logs';
import { Report, reportStep } from './report';

const StoryGraph = lazy(() => import('../graph/story-graph'));
const RunSteps = lazy(() => import('../workflows/run-steps'));

const text = defineText({
  views: say('Views of the run', '运行视图'),
  show: say('Show', '显示方式'),
  stories: say('Stories', '故事'),
  board: say('Board', '看板'),
  report: say('Report', '报告'),
  graph: say('Graph', '依赖图'),
  timeline: say('Timeline', '时间线'),
  activity: say('Activity', '动态'),
  feed: say('Events', '事件'),
  tests: say('Tests', '测试'),
  trace: say('Trace', '追溯'),
  steps: say('Steps', '步骤'),
  logs: say('Logs', '日志'),
  prd: say('Document', '文档'),
});

/** A tab, and the views of its subject. The address names the view. */
interface Subject {
  label: string;
  icon: ReactNode;
  views: (Tab | false | undefined)[];
}

function useSubjects(run: Run): Subject[] {
  const t = useText(text);
  const comments = useCommentsTab(run.id, useThreads(run.id));
  const view = (id: keyof typeof text, content: ReactNode): Tab => ({
    id,
    label: t(id),
    content: <Suspense fallback={<Loading />}>{content}</Suspense>,
  });
  const watched = (id: 'board' | 'steps', content: ReactNode): Tab =>
    view(
      id,
      <WithLiveLogs run={run} view={id}>
        {content}
      </WithLiveLogs>,
    );
  const hasStories = run.stories.length > 0;
  const report = run.status === 'done' && reportStep(run);
  const prd = run.documents.find(({ name }) => name === 'PRD.md');
  const hasChecks = Object.keys(run.settings.checks).length > 0;
  const timeline = view('timeline', <Timeline run={run} />);
  const work = hasStories
    ? {
        label: t('stories'),
        icon: <Columns3 />,
        views: [
          watched('board', <Board run={run} />),
          view('graph', <StoryGraph run={run} />),
          timeline,
        ],
      }
    : {
        label: t('steps'),
        icon: <Workflow />,
        views: [watched('steps', <RunSteps run={run} />), timeline],
      };
  return [
    {
      label: t('report'),
      icon: <ClipboardCheck />,
      views: [report && view('report', <Report run={run} path={report.path} />)],
    },
    work,
    {
      label: t('activity'),
      icon: <Activity />,
      views: [
        view('feed', <Feed runId={run.id} />),
        view('logs', <LiveLogs run={run} view="logs" />),
        comments,
      ],
    },
    {
      label: t('tests'),
      icon: <FlaskConical />,
      views: [hasChecks && view('tests', <RunTests run={run} />)],
    },
    {
      label: 'PRD',
      icon: <FileText />,
      views: [
        prd && view('prd', <Document runId={run.id} file={prd} />),
        prd && hasStories && view('trace', <TraceView runId={run.id} />),
      ],
    },
  ];
}

export function RunViews({ run }: { run: Run }) {
  const t = useText(text);
  const [chosen, choose] = useUrlState('view');
  const subjects = useSubjects(run).map((subject) => ({
    ...subject,
    views: subject.views.filter((view) => !!view),
  }));
  const shown = currentTab(
    subjects.flatMap(({ views }) => views),
    chosen,
  );
  const siblings = subjects.find(({ views }) => shown && views.includes(shown))?.views ?? [];
  return (
    <Tabs
      label={t('views')}
      value={siblings[0]?.id}
      onChange={choose}
      tabs={subjects.map(
        ({ label, icon, views: [first] }) =>
          first && { id: first.id, label, icon, content: shown?.content },
      )}
      aside={
        shown &&
        siblings.length > 1 && (
          <Segmented
            label={t('show')}
            value={shown.id}
            onChange={choose}
            options={siblings.map(({ id, label }) => ({ value: id, label }))}
          />
        )
      }
    />
  );
}
