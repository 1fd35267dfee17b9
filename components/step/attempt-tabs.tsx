import { PROMPT_ARTIFACT } from '@/server/model/run/artifacts';
import { pluck } from '@/server/text/expressions/references';
import { say } from '@/server/text/message';
import { ArtifactView, Document, PlainText } from '../content/document';
import { Screenshots } from '../content/screenshots';
import { ArtifactDiff } from '../diff/text-diff';
import { useDocumentName } from '../lib/names';
import { defineText, useText } from '../lib/text';
import type { Attempt, Run, StepDetail } from '../lib/trpc';
import { setSearch } from '../lib/url-state';
import { LogView } from '../log/log-view';
import { PlanStories } from '../plan/plan-stories';
import type { Tab } from '../ui/tabs';
import { OutputFields, fieldsIn } from '../workflows/output-fields';
import { AttemptChanges } from './attempt-changes';
import { Checks, Criteria } from './evidence';
import {
  checksIn,
  codeOf,
  criteriaIn,
  documentsOf,
  outputsOf,
  revisionsIn,
  screenshotsOf,
  storiesIn,
} from './outputs';

const text = defineText({
  stories: say('Stories', '故事'),
  criteria: say('Criteria', '验收标准'),
  checks: say('Checks', '检查'),
  screenshots: say('Screenshots', '截图'),
  changes: say('Changes', '改动'),
  revised: say('What the reviewer changed', '评审者的改动'),
  edited: say('What {by} changed', '{by} 的改动'),
  output: say('Output', '输出'),
  transcript: say('Transcript', '对话记录'),
  log: say('Log', '日志'),
  prompt: say('Prompt', '提示词'),
  result: say('Result', '结果'),
});

export function criteriaOfItem({ item }: StepDetail): string[] {
  const criteria = pluck(item, ['criteria']);
  return Array.isArray(criteria) ? criteria.map(String) : [];
}

/** All there is to see of one attempt. */
export function useAttemptTabs(
  run: Run,
  step: StepDetail,
  attempt: Attempt | undefined,
): (Tab | false | undefined)[] {
  const t = useText(text);
  const documentName = useDocumentName();
  if (!attempt) return [];
  const runId = run.id;
  const outputs = outputsOf(attempt);
  const code = codeOf(attempt);
  const shots = screenshotsOf(attempt);
  const stories = storiesIn(step, outputs);
  const checks = checksIn(outputs);
  const verdicts = criteriaIn(outputs);
  const prompt = attempt.artifacts.find(({ name }) => name === PROMPT_ARTIFACT);
  const isOnlyResult =
    Boolean(attempt.agent) &&
    !stories &&
    documentsOf(attempt).length === 0 &&
    fieldsIn(outputs).length > 0;
  return [
    stories && { id: 'stories', label: t('stories'), content: <PlanStories stories={stories} /> },
    ...documentsOf(attempt).map((file) => ({
      id: file.name,
      label: documentName(file.name),
      content: <ArtifactView runId={runId} attempt={attempt} artifact={file} />,
    })),
    ...revisionsIn(step.attempts, attempt).map(({ before, after }) => ({
      id: `revision-${after.id}`,
      label: after.editedBy ? t('edited', { by: after.editedBy }) : t('revised'),
      content: <ArtifactDiff runId={runId} before={before} after={after} />,
    })),
    verdicts && {
      id: 'criteria',
      label: t('criteria'),
      content: (
        <Criteria
          place={{ runId, path: step.path }}
          criteria={criteriaOfItem(step)}
          verdicts={verdicts}
        />
      ),
    },
    checks && { id: 'checks', label: t('checks'), content: <Checks checks={checks} /> },
    shots.length > 0 && {
      id: 'screenshots',
      label: t('screenshots'),
      content: <Screenshots runId={runId} shots={shots} />,
    },
    code &&
      code.base !== code.head && {
        id: 'changes',
        label: t('changes'),
        content: (
          <AttemptChanges runId={runId} attempts={step.attempts} attempt={attempt} code={code} />
        ),
      },
    isOnlyResult && {
      id: 'output',
      label: t('output'),
      content: <OutputFields outputs={outputs} prose />,
    },
    {
      id: 'log',
      label: t(attempt.agent ? 'transcript' : 'log'),
      content: (
        <LogView
          key={attempt.id}
          runId={attempt.runId}
          attempt={attempt}
          onUse={() => setSearch({ attempt: attempt.id, tab: 'log' })}
        />
      ),
    },
    prompt && {
      id: 'prompt',
      label: t('prompt'),
      content: <Document plain runId={runId} file={prompt} />,
    },
    outputs &&
      Object.keys(outputs).length > 0 && {
        id: 'result',
        label: t('result'),
        content: <PlainText>{JSON.stringify(outputs, null, 2)}</PlainText>,
      },
  ];
}
