import { Check, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { goesWithRejection } from '@/server/model/people/comment';
import { say } from '@/server/text/message';
import { useThreads } from '../comments/threads';
import { useKey } from '../lib/keys';
import { defineText, useText } from '../lib/text';
import type { RunRequest } from '../lib/trpc';
import { GateVotes, useVote } from '../team/gate-votes';
import { Button } from '../ui/button';
import { Field, Textarea } from '../ui/field';
import { type Decision, useDecide } from './decide';
import { useGateWords } from './gate-words';
import { useUnsentWords } from './unsent-words';

const text = defineText({
  approve: say('Approve', '批准'),
  reject: say('Send back', '驳回'),
  feedback: say('Feedback', '反馈意见'),
  hint: say(
    'The agent gets this word for word{count, plural, =0 {} one {, with # open comment and what it quotes} other {, with # open comments and what they quote}}.',
    '智能体将逐字收到这段话{count, plural, =0 {} other {，以及 # 条未解决的评论和其引用的内容}}。',
  ),
  send: say('Send feedback', '发送反馈'),
  cancel: say('Cancel', '取消'),
});

interface GateActionsProps {
  runId: string;
  request: RunRequest;
  /** What an approval carries with it. */
  approval?: Omit<Extract<Decision, { kind: 'approved' }>, 'kind'>;
  /** While something on screen is not fit to approve. */
  disabled?: boolean;
  /** Shown before the buttons. */
  start?: ReactNode;
  keys?: boolean;
}

export function GateActions({
  runId,
  request,
  approval,
  disabled,
  start,
  keys = false,
}: GateActionsProps) {
  const t = useText(text);
  const [rejecting, setRejecting] = useState(false);
  const comments = useThreads(runId).filter((thread) => goesWithRejection(thread, request.path));
  const { feedback, setFeedback, all } = useGateWords();
  const { busy, decide: send } = useDecide(runId, request);
  const { mayApprove, mayReject } = useVote(runId, request.review);
  const approve = (): void => send({ kind: 'approved', ...approval });
  useUnsentWords(runId, request.id, busy ? undefined : (approval?.edit?.text ?? all));
  useKey('A', approve, keys && mayApprove && !busy && !disabled && !rejecting);
  useKey('R', () => setRejecting(true), keys && mayReject);

  if (!rejecting) {
    return (
      <div className="flex flex-wrap items-center justify-end gap-2">
        <div className="flex min-w-0 flex-1 basis-20 items-center gap-2 empty:hidden max-sm:has-[>:nth-child(2)]:basis-full">
          {start}
        </div>
        <GateVotes
          runId={runId}
          review={request.review}
          onOverride={() => send({ kind: 'approved', ...approval, override: true })}
        />
        <Button disabled={busy || !mayReject} onClick={() => setRejecting(true)}>
          <Undo2 className="max-sm:hidden" />
          {t('reject')}
        </Button>
        <Button variant="primary" busy={busy} disabled={disabled || !mayApprove} onClick={approve}>
          <Check className="max-sm:hidden" />
          {t('approve')}
        </Button>
      </div>
    );
  }
  return (
    <form
      className="flex flex-col gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        send({ kind: 'rejected', text: all, edit: approval?.edit });
      }}
    >
      <Field label={t('feedback')} hint={t('hint', { count: comments.length })}>
        <Textarea autoFocus value={feedback} onChange={({ target }) => setFeedback(target.value)} />
      </Field>
      <div className="flex justify-end gap-2">
        <Button variant="ghost" onClick={() => setRejecting(false)}>
          {t('cancel')}
        </Button>
        <Button type="submit" variant="primary" busy={busy} disabled={!all}>
          {t('send')}
        </Button>
      </div>
    </form>
  );
}
