import { useState } from 'react';
import { say } from '@/server/text/message';
import { Markdown } from '../content/markdown';
import { defineText, useText } from '../lib/text';
import type { RunRequest } from '../lib/trpc';
import { ForMembers } from '../team/rights';
import { Button } from '../ui/button';
import { Textarea } from '../ui/field';
import { CommandRequest } from './command-request';
import { useDecide } from './decide';
import { useUnsentWords } from './unsent-words';

const text = defineText({ answer: say('Your answer', '你的回答'), send: say('Answer', '回答') });

export function Question({ runId, request }: { runId: string; request: RunRequest }) {
  const t = useText(text);
  const [answer, setAnswer] = useState('');
  const { busy, decide } = useDecide(runId, request);
  useUnsentWords(runId, request.id, busy ? undefined : answer);
  if (request.command) {
    return <CommandRequest runId={runId} request={request} command={request.command} />;
  }
  return (
    <form
      className="flex flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        decide({ kind: 'answered', text: answer });
      }}
    >
      <Markdown>{request.question ?? ''}</Markdown>
      <ForMembers runId={runId}>
        <Textarea
          rows={2}
          aria-label={t('answer')}
          placeholder={t('answer')}
          value={answer}
          onChange={({ target }) => setAnswer(target.value)}
        />
        <Button
          type="submit"
          variant="primary"
          className="self-end"
          busy={busy}
          disabled={!answer.trim()}
        >
          {t('send')}
        </Button>
      </ForMembers>
    </form>
  );
}
