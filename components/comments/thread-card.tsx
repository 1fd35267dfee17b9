import { useMutation } from '@tanstack/react-query';
import { Check, Reply, RotateCcw } from 'lucide-react';
import { useState } from 'react';
import { type Thread, placeOf } from '@/server/model/people/comment';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { usePathName } from '../lib/names';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { PersonName } from '../team/person';
import { ForMembers } from '../team/rights';
import { Badge, Code } from '../ui/badge';
import { Button } from '../ui/button';
import type { Tab } from '../ui/tabs';
import { Ago } from '../ui/time';
import { Composer } from './composer';

const text = defineText({
  comments: say('Comments', '评论'),
  on: say('Comment on {place}', '关于 {place} 的评论'),
  reply: say('Reply', '回复'),
  yourReply: say('Your reply', '你的回复'),
  resolve: say('Resolve', '解决'),
  reopen: say('Reopen', '重新打开'),
  resolved: say('Resolved', '已解决'),
  sent: say('Sent to the agent', '已发给智能体'),
});

/** `show` is how much of what it is about comes with it. */
export function ThreadCard({
  runId,
  thread,
  show,
}: {
  runId: string;
  thread: Thread;
  show?: 'quote' | 'place';
}) {
  const t = useText(text);
  const trpc = useTRPC();
  const pathName = usePathName();
  const [replying, setReplying] = useState(false);
  const reply = useMutation(
    trpc.review.reply.mutationOptions({ onSuccess: () => setReplying(false) }),
  );
  const resolve = useMutation(trpc.review.resolve.mutationOptions());
  const { id: threadId, anchor, quote, resolved, sent, remarks } = thread;
  return (
    <article
      aria-label={t('on', { place: placeOf(anchor) })}
      className={cn(
        'flex flex-col gap-2 rounded-lg border p-3 pb-2 font-sans text-sm',
        resolved ? 'bg-subtle' : 'bg-raised shadow-xs',
      )}
    >
      {show === 'place' && (
        <Code>
          {pathName(thread.path)} · {placeOf(anchor)}
        </Code>
      )}
      {show && quote && (
        <blockquote
          className={cn(
            'line-clamp-4 border-l-2 border-warn/60 pl-2 text-xs/5 wrap-anywhere whitespace-pre-wrap text-muted',
            anchor.kind === 'lines' && 'font-mono',
          )}
        >
          {quote}
        </blockquote>
      )}
      {remarks.map(({ id, author, text: words, at }) => (
        <div key={id}>
          <p className="flex items-baseline gap-2 font-medium">
            <PersonName name={author} />
            <Ago at={at} className="text-xs font-normal text-muted" />
          </p>
          <p className="wrap-anywhere whitespace-pre-wrap">{words}</p>
        </div>
      ))}
      {replying ? (
        <Composer
          label={t('yourReply')}
          submit={t('reply')}
          busy={reply.isPending}
          onSubmit={(words) => reply.mutate({ runId, threadId, text: words })}
          onCancel={() => setReplying(false)}
        />
      ) : (
        <div className="-ml-2 flex flex-wrap items-center">
          <Button size="small" variant="ghost" onClick={() => setReplying(true)}>
            <Reply />
            {t('reply')}
          </Button>
          <ForMembers runId={runId}>
            <Button
              size="small"
              variant="ghost"
              className="mr-auto"
              onClick={() => resolve.mutate({ runId, threadId, resolved: !resolved })}
            >
              {resolved ? <RotateCcw /> : <Check />}
              {t(resolved ? 'reopen' : 'resolve')}
            </Button>
          </ForMembers>
          {resolved ? (
            <Badge tone="good">{t('resolved')}</Badge>
          ) : (
            sent && <Badge>{t('sent')}</Badge>
          )}
        </div>
      )}
    </article>
  );
}

/** A tab that lists threads, if there are any. */
export function useCommentsTab(runId: string, threads: Thread[]): Tab | false {
  const t = useText(text);
  const open = threads.filter(({ resolved }) => !resolved).length;
  return (
    threads.length > 0 && {
      id: 'comments',
      label: (
        <>
          {t('comments')}
          {open > 0 && <Badge>{open}</Badge>}
        </>
      ),
      content: (
        <div className="flex max-w-3xl flex-col gap-3">
          {threads.map((thread) => (
            <ThreadCard key={thread.id} runId={runId} thread={thread} show="place" />
          ))}
        </div>
      ),
    }
  );
}
