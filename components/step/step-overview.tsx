import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { pluck } from '@/server/text/expressions/references';
import { say } from '@/server/text/message';
import { Markdown } from '../content/markdown';
import { Screenshots } from '../content/screenshots';
import { DiffView } from '../diff/diff-view';
import { useDocumentName } from '../lib/names';
import { defineText, useText } from '../lib/text';
import type { Attempt, Run, StepDetail } from '../lib/trpc';
import { useUrlState } from '../lib/url-state';
import { attemptStatus } from '../run/attempts';
import { EventList } from '../run/event-list';
import { useThreadTab } from '../talk/story-thread';
import { Button } from '../ui/button';
import { StatusBadge } from '../ui/status';
import { Tabs } from '../ui/tabs';
import { StepOutputs } from '../workflows/step-outputs';
import { criteriaOfItem } from './attempt-tabs';
import { Checks, Criteria } from './evidence';
import { checksIn, criteriaIn, documentsOf, outputsOf, screenshotsOf } from './outputs';
import { chooseAttempt } from './step-rail';

const text = defineText({
  label: say('Overview', '概览'),
  summary: say('Summary', '摘要'),
  criteria: say('Acceptance criteria', '验收标准'),
  outputs: say('Outputs', '输出'),
  description: say('Description', '描述'),
  checks: say('Checks', '检查'),
  documents: say('Documents', '文档'),
  changes: say('Changes', '改动'),
  screenshots: say('Screenshots', '截图'),
  history: say('History', '历史'),
  round: say('Round {round}', '第 {round} 轮'),
});

const Part = ({ title, children }: { title: ReactNode; children: ReactNode }) => (
  <div className="flex min-w-0 flex-col gap-2">
    <h2 className="flex items-center gap-2 font-medium text-muted">{title}</h2>
    {children}
  </div>
);

function Summary({ runId, step }: { runId: string; step: StepDetail }) {
  const t = useText(text);
  const documentName = useDocumentName();
  const latest = <Found,>(find: (outputs: unknown) => Found | undefined) =>
    step.attempts.map((attempt) => find(outputsOf(attempt))).findLast(Boolean);
  const description = pluck(step.item, ['description']);
  const criteria = criteriaOfItem(step);
  const hasOnlyOutputs = criteria.length === 0 && !step.story?.commit && step.steps.length > 0;
  const checks = latest(checksIn);
  const documents = new Map(
    step.attempts.flatMap((attempt) =>
      documentsOf(attempt).map(({ name }) => [name, attempt] as const),
    ),
  );
  return (
    <div className="flex flex-col gap-6">
      {criteria.length > 0 && (
        <Part title={t('criteria')}>
          <Criteria
            place={{ runId, path: step.path }}
            criteria={criteria}
            verdicts={latest(criteriaIn)}
          />
        </Part>
      )}
      {checks && (
        <Part title={t('checks')}>
          <Checks checks={checks} />
        </Part>
      )}
      {hasOnlyOutputs && (
        <Part title={t('outputs')}>
          <StepOutputs runId={runId} steps={step.steps} open={step.steps.at(-1)?.path} />
        </Part>
      )}
      {typeof description === 'string' && description && (
        <Part title={t('description')}>
          <Markdown className="max-w-3xl">{description}</Markdown>
        </Part>
      )}
      {documents.size > 0 && (
        <Part title={t('documents')}>
          <div className="flex flex-wrap gap-2">
            {[...documents].map(([name, attempt]) => (
              <Button key={name} onClick={() => chooseAttempt(attempt, name)}>
                <FileText className="text-muted" />
                {documentName(name)}
              </Button>
            ))}
          </div>
        </Part>
      )}
    </div>
  );
}

function Rounds({ runId, attempts }: { runId: string; attempts: Attempt[] }) {
  const t = useText(text);
  return (
    <div className="grid auto-cols-[minmax(16rem,36rem)] grid-flow-col gap-4 overflow-x-auto">
      {attempts.map((attempt) => (
        <Part
          key={attempt.id}
          title={
            <>
              {t('round', { round: attempt.round })}
              <StatusBadge status={attemptStatus(attempt)} />
            </>
          }
        >
          <Screenshots runId={runId} shots={screenshotsOf(attempt)} whole />
        </Part>
      ))}
    </div>
  );
}

/** A story or a group as a whole. */
export function StepOverview({ run, step }: { run: Run; step: StepDetail }) {
  const t = useText(text);
  const [tab, setTab] = useUrlState('tab');
  const thread = useThreadTab(run, step);
  const pictured = step.attempts.filter((attempt) => screenshotsOf(attempt).length > 0);
  return (
    <Tabs
      label={t('label')}
      value={tab}
      onChange={setTab}
      tabs={[
        (step.story || step.attempts.some((attempt) => documentsOf(attempt).length > 0)) && {
          id: 'summary',
          label: t('summary'),
          content: <Summary runId={run.id} step={step} />,
        },
        step.code && {
          id: 'changes',
          label: t('changes'),
          content: <DiffView runId={run.id} range={step.code} path={step.path} />,
        },
        pictured.length > 0 && {
          id: 'screenshots',
          label: t('screenshots'),
          content: <Rounds runId={run.id} attempts={pictured} />,
        },
        thread,
        {
          id: 'history',
          label: t('history'),
          content: <EventList runId={run.id} events={step.history} />,
        },
      ]}
    />
  );
}
