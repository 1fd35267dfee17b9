import { Pencil } from 'lucide-react';
import { useState } from 'react';
import { say } from '@/server/text/message';
import { isMarkdown } from '../lib/files';
import { defineText, useText } from '../lib/text';
import type { Artifact, Run, RunRequest, StepDetail } from '../lib/trpc';
import { useUrlState } from '../lib/url-state';
import { PlanApproval } from '../plan/plan-approval';
import { BaseNotice } from '../run/base-notice';
import { codeOf, documentsOf, scopeIn } from '../step/outputs';
import { useMayInRun } from '../team/rights';
import { Button } from '../ui/button';
import { Tabs, currentTab } from '../ui/tabs';
import { Beside } from './beside';
import { DeliveryAside } from './delivery-aside';
import { DeliveryChoice } from './delivery-choice';
import { DocumentEditor, type Edit } from './document-editor';
import { GateLayout } from './gate-layout';
import { useGateTabs } from './gate-tabs';
import { useStoryOf } from './step-context';
import { StoryBrief } from './story-brief';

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
  const story = useStoryOf(run.id, step.path) ?? step;
  const attempt = step.attempts.find(({ id }) => id === request.version) ?? step.attempts.at(-1);
  const isDelivery = request.path === run.reportStep;
  const tabs = useGateTabs(run, { step, story, attempt });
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
  const work = <Tabs label={t('label')} tabs={tabs} value={tab} onChange={setTab} />;
  if (request.commands) {
    return (
      <PlanApproval runId={run.id} request={request} disabled={false}>
        {work}
      </PlanApproval>
    );
  }
  const code = codeOf(attempt);
  const aside =
    isDelivery && code ? (
      <DeliveryAside run={run} code={code} />
    ) : (
      <StoryBrief story={story} files={scopeIn(step)} />
    );
  const needsFullWidth = shown === 'changes' || (shown === 'since' && isDelivery);
  return (
    <GateLayout
      runId={run.id}
      request={request}
      start={isDelivery && mayAct ? <DeliveryChoice run={run} /> : start}
      approval={{ edit: edit?.made }}
    >
      {isDelivery && <BaseNotice run={run} />}
      {edit ? (
        <DocumentEditor
          runId={run.id}
          artifact={edit.artifact}
          files={scopeIn(step)}
          onChange={(made) => setEdit({ ...edit, made })}
        />
      ) : (
        <Beside aside={!needsFullWidth && aside}>{work}</Beside>
      )}
    </GateLayout>
  );
}
