import { useMutation, useQuery } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import type { Turn } from '@/server/model/run/turn';
import { asText, pluck } from '@/server/text/expressions/references';
import { say } from '@/server/text/message';
import { Markdown } from '../content/markdown';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { type Run, useTRPC } from '../lib/trpc';
import { ForMembers } from '../team/rights';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Textarea } from '../ui/field';
import { Link } from '../ui/link';
import { ErrorNotice } from '../ui/notice';
import { StatusIcon } from '../ui/status';
import { Speech, Words } from './speech';

const text = defineText({
  conversation: say('Conversation', '对话'),
  question: say('Question', '问题'),
  answer: say('Answer', '回答'),
  work: say('See the run that this started', '查看由此开始的运行'),
  writing: say('Working out an answer…', '正在作答…'),
  next: say('Ask a follow-up, or ask for a change', '继续追问，或提出改动'),
  ask: say('Ask', '提问'),
});

function EarlierTurn({ turn: { runId, request, answer, isWork } }: { turn: Turn }) {
  const t = useText(text);
  return (
    <>
      <Speech who={t('question')}>
        <Words>{request}</Words>
      </Speech>
      <Speech isAgent who={t('answer')}>
        {isWork ? (
          <Link href={routes.run(runId)} className="text-accent hover:underline">
            {t('work')}
          </Link>
        ) : (
          <Markdown>{answer}</Markdown>
        )}
      </Speech>
    </>
  );
}

function FollowUp({ run }: { run: Run }) {
  const t = useText(text);
  const router = useRouter();
  const [request, setRequest] = useState('');
  const ask = useMutation(
    useTRPC().runs.ask.mutationOptions({
      meta: { quiet: true },
      onSuccess: ({ id }) => router.push(routes.run(id)),
    }),
  );
  const { id: follows, project, baseBranch } = run;
  return (
    <form
      className="flex flex-col gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        if (request.trim()) ask.mutate({ projectId: project.id, baseBranch, request, follows });
      }}
    >
      <div className="flex items-start gap-2">
        <Textarea
          rows={1}
          aria-label={t('next')}
          placeholder={t('next')}
          className="field-sizing-content max-h-48 resize-none"
          value={request}
          onChange={({ target }) => setRequest(target.value)}
        />
        <Button type="submit" disabled={!request.trim()} busy={ask.isPending || ask.isSuccess}>
          {t('ask')}
        </Button>
      </div>
      <ErrorNotice error={ask.error} />
    </form>
  );
}

/** For a `task` run whose request is a question: its answer, what came before, and what comes next. */
export function Conversation({ run }: { run: Run }) {
  const t = useText(text);
  const status = run.steps.find(({ id }) => id === 'question')?.status;
  const { data } = useQuery(
    useTRPC().runs.step.queryOptions(
      { runId: run.id, path: 'question' },
      { enabled: status === 'passed' },
    ),
  );
  const answer = asText(pluck(data?.outputs, ['answer', 'answer']));
  const isUnanswered = status && !answer && run.stories.length === 0;
  if (!answer && !(isUnanswered && run.earlier.length > 0)) return null;
  const request = run.started.parameters.find(({ name }) => name === 'request')?.value;
  return (
    <Card role="region" aria-label={t('conversation')} className="p-4">
      <div className="flex max-w-3xl flex-col gap-4">
        {run.earlier.map((turn) => (
          <EarlierTurn key={turn.runId} turn={turn} />
        ))}
        {run.earlier.length > 0 && (
          <Speech who={t('question')}>
            <Words>{request ?? run.title}</Words>
          </Speech>
        )}
        {answer && (
          <Speech isAgent who={t('answer')}>
            <Markdown>{answer}</Markdown>
          </Speech>
        )}
        {!answer && run.status === 'running' && (
          <p className="flex items-center gap-2 text-muted">
            <StatusIcon status="running" />
            {t('writing')}
          </p>
        )}
        {answer && (
          <ForMembers runId={run.id}>
            <FollowUp key={run.id} run={run} />
          </ForMembers>
        )}
      </div>
    </Card>
  );
}
