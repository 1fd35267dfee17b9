import { useQuery } from '@tanstack/react-query';
import { Pencil } from 'lucide-react';
import { useState } from 'react';
import { isWithin, parentPath } from '@/server/model/run/step-path';
import { say } from '@/server/text/message';
import { useCommentsTab } from '../comments/thread-card';
import { useThreads } from '../comments/threads';
import { isMarkdown } from '../lib/files';
import { defineText, useText } from '../lib/text';
import { type Artifact, type Run, type RunRequest, type StepDetail, useTRPC } from '../lib/trpc';
import { useUrlState } from '../lib/url-state';
import { PlanApproval } from '../plan/plan-approval';
import { pageOfStep } from '../run/event-list';
import { useRunScreenshotsTab } from '../run/report';
import { useAttemptTabs } from '../step/attempt-tabs';
import { documentsOf, scopeIn } from '../step/outputs';
import { useMayInRun } from '../team/rights';
import { Button } from '../ui/button';
import { Tabs, currentTab } from '../ui/tabs';
import { DeliveryChoice } from './delivery-choice';
import { DocumentEditor, type Edit } from './document-editor';
import { GateLayout } from './gate-layout';

const text = defineText({
  label: say('Under review', '待审内容'),
  edit: say('Edit', '编辑'),
  discard: say('Discard my edits', '放弃修改'),
});

export function ArtifactGate({
  run,
  request,
  step,
}: {
  run: Run;
  request: RunRequest;
  step: StepDetail;
}) {
  const t = useText(text);
  const [tab, setTab] = useUrlState('review');
  const [edit, setEdit] = useState<{ artifact: Artifact; made?: Edit }>();
  const story = useQuery(
    useTRPC().runs.step.queryOptions({ runId: run.id, path: pageOfStep(step.path) }),
  ).data;
  const attempt = step.attempts.find(({ id }) => id === request.version) ?? step.attempts.at(-1);
  const isDelivery = request.path === run.reportStep;
  const own = useAttemptTabs(run, story ?? step, attempt);
  const screenshots = useRunScreenshotsTab(run);
  const comments = useCommentsTab(
    run.id,
    useThreads(run.id).filter(({ path }) => isWithin(path, parentPath(step.path))),
  );
  const tabs = [
    ...own.toSpliced(
      own.findIndex((each) => each && each.id === 'log'),
      0,
      isDelivery && screenshots,
    ),
    comments,
  ];

  const shown = currentTab(tabs, tab)?.id;
  const mayAct = useMayInRun(run.id);
  const editable =
    mayAct && attempt?.agent && attempt.id === request.version
      ? documentsOf(attempt).find(({ name }) => name === shown && isMarkdown(name))
      : undefined;
  const start = edit ? (
    <Button variant="ghost" onClick={() => setEdit(undefined)}>
      {t('discard')}
    </Button>
  ) : (
    editable && (
      <Button onClick={() => setEdit({ artifact: editable })}>
        <Pencil />
        {t('edit')}
      </Button>
    )
  );
  if (request.commands) {
    return (
      <PlanApproval runId={run.id} request={request} disabled={false}>
        <Tabs label={t('label')} tabs={tabs} value={tab} onChange={setTab} />
      </PlanApproval>
    );
  }
  return (
    <GateLayout
      runId={run.id}
      request={request}
      start={isDelivery && mayAct ? <DeliveryChoice run={run} /> : start}
      approval={{ edit: edit?.made }}
    >
      {edit ? (
        <DocumentEditor
          runId={run.id}
          artifact={edit.artifact}
          files={scopeIn(step)}
          onChange={(made) => setEdit({ ...edit, made })}
        />
      ) : (
        <Tabs label={t('label')} tabs={tabs} value={tab} onChange={setTab} />
      )}
    </GateLayout>
  );
}
