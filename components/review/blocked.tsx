import { useMutation } from '@tanstack/react-query';
import { RotateCw } from 'lucide-react';
import { use, useState } from 'react';
import { type Message, say } from '@/server/text/message';
import { defineText, useMessage, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { ForMembers } from '../team/rights';
import { Button } from '../ui/button';
import { Input } from '../ui/field';
import { OnMovedOn } from './decide';

const text = defineText({
  note: say('A note for the agent (optional)', '给智能体的说明（可选）'),
  retry: say('Retry', '重试'),
});

/** Why a step is blocked, and the way to move it. */
export function Blocked({
  runId,
  path,
  reason,
}: {
  runId: string;
  path: string;
  reason?: Message;
}) {
  const t = useText(text);
  const show = useMessage();
  const [note, setNote] = useState('');
  const onMovedOn = use(OnMovedOn);
  function onSuccess(): void {
    setNote('');
    onMovedOn();
  }
  const retry = useMutation(useTRPC().runs.retry.mutationOptions({ onSuccess }));
  return (
    <form
      className="flex min-w-0 flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        retry.mutate({ runId, path, note: note.trim() || undefined });
      }}
    >
      {reason && <p className="wrap-anywhere whitespace-pre-wrap">{show(reason)}</p>}
      <ForMembers runId={runId}>
        <div className="flex items-center gap-2">
          <Input
            aria-label={t('note')}
            placeholder={t('note')}
            value={note}
            onChange={({ target }) => setNote(target.value)}
          />
          <Button type="submit" busy={retry.isPending}>
            <RotateCw />
            {t('retry')}
          </Button>
        </div>
      </ForMembers>
    </form>
  );
}
