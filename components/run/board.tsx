import { memo } from 'react';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { shortCommit } from '../lib/format';
import { useStepName } from '../lib/names';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import type { Run, RunStory } from '../lib/trpc';
import { Badge, Code } from '../ui/badge';
import { Lazily } from '../ui/lazily';
import { Link } from '../ui/link';
import { STATUSES, StatusIcon, TONE_TEXT } from '../ui/status';

const text = defineText({ round: say('Round {round}', '第 {round} 轮') });

const CARD_HEIGHT = 104;

type Column = 'waiting' | 'running' | 'needsYou' | 'done';
const COLUMNS: Column[] = ['waiting', 'running', 'needsYou', 'done'];
function columnOf({ status }: RunStory): Column {
  if (status === 'waiting' || status === 'running') return status;
  return status === 'done' || status === 'skipped' ? 'done' : 'needsYou';
}

const StoryCard = memo(function StoryCard({ runId, story }: { runId: string; story: RunStory }) {
  const t = useText(text);
  const show = useMessage();
  const stepName = useStepName();
  const { id, title, status, step, stepsPassed, stepsInAll, rounds, reason, commit, priority } =
    story;
  const line = status === 'running' && step ? stepName(step) : reason && show(reason);
  return (
    <Link
      href={routes.step(runId, story.path)}
      className="flex flex-col gap-1.5 rounded-md border bg-raised px-3 py-2.5 shadow-xs -outline-offset-2 hover:border-line-strong"
    >
      <span className="flex h-5 items-center gap-1.5">
        <StatusIcon status={status} className="size-3.5" />
        <Code className="mr-auto truncate">{id}</Code>
        {rounds > 1 && (
          <Badge tone={status === 'done' ? 'neutral' : 'warn'}>
            {t('round', { round: rounds })}
          </Badge>
        )}
        {commit ? (
          <Code>{shortCommit(commit)}</Code>
        ) : (
          <span className="text-xs text-muted">{priority}</span>
        )}
      </span>
      <span className="line-clamp-2 font-medium wrap-anywhere">{title}</span>
      {line && (
        <span title={line} className="line-clamp-2 text-xs wrap-anywhere text-muted">
          {line}
        </span>
      )}
      {columnOf(story) !== 'done' && (
        <span className={cn('mt-0.5 flex gap-0.5', TONE_TEXT[STATUSES[status].tone])}>
          {Array.from({ length: stepsInAll }, (_, index) => (
            <span
              key={index}
              className={cn(
                'h-[3px] flex-1 rounded-full',
                index < stepsPassed ? 'bg-good' : 'bg-line',
                index === stepsPassed && status !== 'waiting' && 'bg-current',
              )}
            />
          ))}
        </span>
      )}
    </Link>
  );
});

export function Board({ run }: { run: Run }) {
  const show = useMessage();
  return (
    <div className="grid gap-3 md:auto-cols-fr md:grid-flow-col">
      {COLUMNS.map((column) => {
        const stories = run.stories.filter((story) => columnOf(story) === column);
        const word = show(STATUSES[column].word);
        return (
          (column !== 'needsYou' || stories.length > 0) && (
            <div
              key={column}
              className={cn(
                'flex min-w-0 flex-col rounded-lg bg-subtle',
                stories.length === 0 && 'max-md:hidden',
              )}
            >
              <h2 className="flex gap-2 px-3 pt-2.5 pb-2 font-medium">
                {word}
                <span className="text-muted tabular-nums">{stories.length}</span>
              </h2>
              <ul
                aria-label={word}
                className="flex max-h-[30rem] flex-col gap-1.5 overflow-y-auto px-1.5 pb-1.5"
              >
                <Lazily items={stories} batch={12} heightOf={() => CARD_HEIGHT} placeholder="li">
                  {(batch) =>
                    batch.map((story) => (
                      <li key={story.path}>
                        <StoryCard runId={run.id} story={story} />
                      </li>
                    ))
                  }
                </Lazily>
              </ul>
            </div>
          )
        );
      })}
    </div>
  );
}
