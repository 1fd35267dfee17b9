import { useMutation } from '@tanstack/react-query';
import { RotateCw } from 'lucide-react';
import { type ReactNode, use, useState } from 'react';
import { say } from '@/server/text/message';
import { defineText, useMessage, useText } from '../lib/text';
import { type Outputs, useTRPC } from '../lib/trpc';
import { ForMembers } from '../team/rights';
import { Button } from '../ui/button';
import { Input } from '../ui/field';
import { OnMovedOn } from './decide';

const text = defineText({
  note: say('A note for the agent (optional)', '给智能体的说明（可选）'),
  yours: say(
    'This needs a person. Remove the cause, then retry.',
    '此问题需要人工处理。请先排除原因，再重试。',
  ),
  retry: say('Retry', '重试'),
});

export type Block = Extract<Outputs['overview']['needsYou'][number], { kind: 'blocked' }>;

/** Why a step is blocked, and the way to move it. `children` are other ways, beside Retry. */
export function Blocked({ block, children }: { block: Block; children?: ReactNode }) {
  const t = useText(text);
  const show = useMessage();
  const { runId, path, reason, remedy } = block;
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
      {reason && (
        <p tabIndex={0} className="max-h-80 overflow-y-auto wrap-anywhere whitespace-pre-wrap">
          {show(reason)}
        </p>
      )}
      <ForMembers runId={runId}>
        <div className="flex flex-wrap items-center justify-end gap-2 text-sm">
          {remedy === 'note' ? (
            <Input
              aria-label={t('note')}
              placeholder={t('note')}
              className="flex-1 basis-40"
              value={note}
              onChange={({ target }) => setNote(target.value)}
            />
          ) : (
            <p className="flex-1 basis-56 text-muted">{remedy !== 'carryOn' && t('yours')}</p>
          )}
          {children}
          <Button type="submit" variant="primary" busy={retry.isPending}>
            <RotateCw />
            {t('retry')}
          </Button>
        </div>
      </ForMembers>
    </form>
  );
}
