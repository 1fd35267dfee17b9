import { type Review, waitsFor } from '@/server/model/people/review';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { ConfirmButton } from './confirm-button';
import { useMayInRun, useMe } from './rights';

const text = defineText({
  count: say('{count} of {needed} approvals', '已批准 {count}/{needed}'),
  reviewers: say('Reviewers: {names}', '审阅人：{names}'),
  readOnly: say('Viewers can comment, and members decide.', '查看者可以评论，由成员做出决定。'),
  override: say('Override', '越过审阅人'),
  question: say('Approve without the reviewers?', '不等审阅人，直接批准？'),
  effect: say(
    'The run goes on at once, and the audit log says that you overrode the gate.',
    '运行将立即继续，审计日志会记录你越过了此审批点。',
  ),
});

/** What the reader can do at a gate. */
export function useVote(runId: string, review: Review | undefined) {
  const me = useMe();
  const isMember = useMayInRun(runId);
  const isAdmin = useMayInRun(runId, 'admin');
  const hasRole = useMayInRun(runId, 'viewer');
  const mayApprove = isMember && me !== undefined && (!review || waitsFor(review, me));
  const mayReject =
    isMember && me !== undefined && (!review || waitsFor({ ...review, approvals: [] }, me));
  return { mayApprove, mayReject, isViewer: hasRole && !isMember, isAdmin };
}

export function GateVotes({
  runId,
  review,
  onOverride,
}: {
  runId: string;
  review: Review | undefined;
  onOverride(): void;
}) {
  const t = useText(text);
  const { isViewer, isAdmin } = useVote(runId, review);
  if (!review || (!review.reviewers && review.needed === 1)) {
    return isViewer ? <p className="text-muted">{t('readOnly')}</p> : null;
  }
  const { approvals, needed, reviewers } = review;
  const facts = [
    t('count', { count: approvals.length, needed }),
    approvals.map(({ name }) => name).join(', '),
    reviewers && t('reviewers', { names: reviewers.join(', ') }),
  ];
  return (
    <>
      <p role="status" className="min-w-0 wrap-anywhere text-muted">
        {facts.filter(Boolean).join(' · ')}
      </p>
      {isAdmin && (
        <ConfirmButton
          label={t('override')}
          question={t('question')}
          effect={t('effect')}
          onConfirm={onOverride}
        />
      )}
    </>
  );
}
