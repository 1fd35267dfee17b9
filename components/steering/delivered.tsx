import { useQuery } from '@tanstack/react-query';
import { EARLY_DELIVERY } from '@/server/model/run/step-path';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { type Run, useTRPC } from '../lib/trpc';
import { Notice } from '../ui/notice';

const text = defineText({
  whole: say('Delivered. The code is on {branch}.', '已交付，代码已在 {branch} 上。'),
  part: say('Delivered early to {branch}: {ids}', '已提前交付到 {branch}：{ids}'),
  partInPullRequest: say(
    'Delivered early to the pull request: {ids}',
    '已提前交付到拉取请求：{ids}',
  ),
  since: say('Landed since, and not delivered: {ids}', '之后合入、尚未交付：{ids}'),
  rest: say('The rest of the run is not delivered.', '运行的其余部分尚未交付。'),
});

/** `part` is absent once the whole run is delivered, and while nothing is. */
export function useDeliveredPart(run: Run) {
  const wasAskedFor = run.steps.some(({ id }) => id === EARLY_DELIVERY);
  const query = useQuery(
    useTRPC().review.deliveredPart.queryOptions({ runId: run.id }, { enabled: wasAskedFor }),
  );
  return { part: query.data ?? undefined, isLoading: query.isLoading };
}

export function DeliveredNotice({ run }: { run: Run }) {
  const t = useText(text);
  const { part, isLoading } = useDeliveredPart(run);
  const branch = run.deliveredTo;
  if (part) {
    const ids = part.delivered.join(', ');
    return (
      <Notice
        tone="accent"
        title={t(run.pullRequest ? 'partInPullRequest' : 'part', { branch, ids })}
      >
        {part.since.length > 0 ? t('since', { ids: part.since.join(', ') }) : t('rest')}
      </Notice>
    );
  }
  const isWhole = run.delivered && !run.pullRequest && !isLoading;
  return isWhole && <Notice tone="good">{t('whole', { branch })}</Notice>;
}
