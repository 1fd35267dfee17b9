import { useQuery } from '@tanstack/react-query';
import type { Story } from '@/server/model/definitions/story';
import { say } from '@/server/text/message';
import { DiffView } from '../diff/diff-view';
import { ArtifactDiff, TextDiff } from '../diff/text-diff';
import { defineText, useText } from '../lib/text';
import { type StepDetail, useTRPC } from '../lib/trpc';
import { codeOf, documentsOf, outputsOf, storiesIn } from '../step/outputs';
import { Code } from '../ui/badge';

const text = defineText({
  rejected: say('What changed since {by} sent it back', '自 {by} 驳回以来的改动'),
  approved: say('What changed since {by} approved it', '自 {by} 批准以来的改动'),
});

const asText = (stories: Story[]): string =>
  stories
    .map(({ id, title, priority, dependsOn, description, criteria }) =>
      [
        `${id} ${title} (${[priority, ...dependsOn].join(', ')})`,
        description,
        ...criteria.map((each) => `- ${each}`),
      ].join('\n'),
    )
    .join('\n\n');

export function lastDecisionAt({ history, path }: StepDetail) {
  const last = history.findLast(
    (event) => event.path === path && (event.type === 'approved' || event.type === 'rejected'),
  );
  return last?.type === 'approved' || last?.type === 'rejected'
    ? { ...last, type: last.type }
    : undefined;
}

/**
 * On a second visit to a gate: the last decision, and how this version differs from the one that it
 * was made on.
 */
export function SinceLastDecision({ runId, step }: { runId: string; step: StepDetail }) {
  const t = useText(text);
  const storiesNow = storiesIn(step, step.outputs);
  const { data: plan } = useQuery(
    useTRPC().plan.get.queryOptions(
      { runId },
      { enabled: storiesNow !== undefined, meta: { live: true } },
    ),
  );
  const decision = lastDecisionAt(step);
  if (!decision) return null;
  const passed = step.attempts.filter(({ outcome }) => outcome?.kind === 'passed');
  const then = passed.findLast(({ endedAt = Infinity }) => endedAt <= decision.at);
  const now = passed.at(-1);
  // A person's edits are in no attempt.
  const decided = plan?.path === step.path ? plan.decided : undefined;
  const storiesThen = decided ?? storiesIn(step, outputsOf(then));
  const codeThen = codeOf(then);
  const codeNow = codeOf(now);
  const documents =
    then && now
      ? documentsOf(now).map((after) => ({
          after,
          before: documentsOf(then).find(({ name }) => name === after.name),
        }))
      : [];
  return (
    <div className="flex flex-col gap-3">
      <h2 className="font-medium">{t(decision.type, { by: decision.by })}</h2>
      {decision.text && (
        <blockquote className="border-l-2 border-line-strong pl-3 wrap-anywhere whitespace-pre-wrap text-muted">
          {decision.text}
        </blockquote>
      )}
      {storiesThen && storiesNow && (
        <TextDiff before={asText(storiesThen)} after={asText(storiesNow)} />
      )}
      {codeThen && codeNow && codeNow.base !== codeNow.head && (
        <DiffView runId={runId} range={codeNow} since={codeThen} path={step.path} />
      )}
      {documents.map(
        ({ before, after }) =>
          before && (
            <div key={after.id} className="flex flex-col gap-1.5">
              <Code>{after.name}</Code>
              <ArtifactDiff runId={runId} before={before} after={after} />
            </div>
          ),
      )}
    </div>
  );
}
