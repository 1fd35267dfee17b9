import { useQuery } from '@tanstack/react-query';
import { Fragment } from 'react';
import { isWithin } from '@/server/model/run/step-path';
import { say } from '@/server/text/message';
import { ThreadCard } from '../comments/thread-card';
import { useThreads } from '../comments/threads';
import { defineText, useText } from '../lib/text';
import { type Run, type StepDetail, useTRPC } from '../lib/trpc';
import { Badge } from '../ui/badge';
import type { Tab } from '../ui/tabs';
import { ThreadBox } from './thread-box';
import { ThreadEntry } from './thread-entry';

const text = defineText({ thread: say('Thread', '讨论') });

/** People's comments on a story, and all that they and its agents have said to each other. */
export function useThreadTab(run: Run, step: StepDetail): Tab {
  const t = useText(text);
  const place = { runId: run.id, path: step.path };
  const { data: entries = [] } = useQuery(
    useTRPC().steering.thread.queryOptions(place, { meta: { live: true } }),
  );
  const comments = useThreads(run.id).filter(({ path }) => isWithin(path, step.path));
  const items = [
    ...entries.map((entry) => ({
      key: `${entry.kind} ${entry.path} ${entry.at}`,
      at: entry.at,
      content: <ThreadEntry entry={entry} />,
    })),
    ...comments.map((thread) => ({
      key: thread.id,
      at: thread.remarks[0]?.at ?? 0,
      content: (
        <ThreadCard runId={run.id} thread={thread} show={thread.quote ? 'place' : undefined} />
      ),
    })),
  ].toSorted((a, b) => a.at - b.at);
  return {
    id: 'thread',
    label: (
      <>
        {t('thread')}
        {items.length > 0 && <Badge>{items.length}</Badge>}
      </>
    ),
    content: (
      <div className="flex max-w-3xl flex-col gap-4">
        {items.map(({ key, content }) => (
          <Fragment key={key}>{content}</Fragment>
        ))}
        <ThreadBox run={run} step={step} />
      </div>
    ),
  };
}
