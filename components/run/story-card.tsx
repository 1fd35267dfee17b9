import { memo } from 'react';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { shortCommit } from '../lib/format';
import { useStepName } from '../lib/names';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import type { RunStory } from '../lib/trpc';
import { Badge, Code } from '../ui/badge';
import { Link } from '../ui/link';
import { STATUSES, StatusIcon, TONE_TEXT } from '../ui/status';

const text = defineText({
  round: say('Round {round}', '第 {round} 轮'),
  stoppedAt: say('Stopped at {step}', '停在“{step}”'),
  before: say('Done before this run', '在本次运行之前已完成'),
});

interface StoryCardProps {
  runId: string;
  story: RunStory;
  /** The last thing that its agent did or said. */
  doing?: string;
}

function StoryState({ story, doing }: Omit<StoryCardProps, 'runId'>) {
  const t = useText(text);
  const show = useMessage();
  const step = useStepName()(story.step ?? '');
  const { status, reason, result, rounds } = story;
  if (status === 'running') {
    return (
      <span className="flex gap-1.5 text-xs">
        <span className="shrink-0 font-medium text-accent">{step}</span>
        <span title={doing} className="truncate text-muted">
          {doing}
        </span>
      </span>
    );
  }
  if (result) return <Code className="line-clamp-3 whitespace-pre-wrap">{result}</Code>;
  const lines = [
    status === 'cancelled' && t('stoppedAt', { step }),
    status === 'done' && rounds === 0 && t('before'),
    reason && show(reason),
  ];
  const line = lines.find(Boolean);
  return (
    line && (
      <span
        title={line}
        className={cn('line-clamp-2 text-xs wrap-anywhere', TONE_TEXT[STATUSES[status].tone])}
      >
        {line}
      </span>
    )
  );
}

export const StoryCard = memo(function StoryCard({ runId, story, doing }: StoryCardProps) {
  const t = useText(text);
  const { id, title, status, rounds, commit, priority } = story;
  return (
    <Link
      href={routes.step(runId, story.path)}
      className="flex h-full flex-col gap-1 rounded-md border bg-raised px-3 py-2.5 shadow-xs -outline-offset-2 hover:border-line-strong"
    >
      <span className="flex h-5 items-center gap-1.5">
        <StatusIcon status={status} className="size-3.5" />
        <Code className="mr-auto truncate">{id}</Code>
        {rounds > 1 && (
          <Badge tone={['done', 'skipped', 'cancelled'].includes(status) ? 'neutral' : 'warn'}>
            {t('round', { round: rounds })}
          </Badge>
        )}
        {commit ? (
          <Code className="shrink-0">{shortCommit(commit)}</Code>
        ) : (
          <span className="text-xs text-muted">{priority}</span>
        )}
      </span>
      <span className="line-clamp-2 font-medium wrap-anywhere">{title}</span>
      <StoryState story={story} doing={doing} />
    </Link>
  );
});
