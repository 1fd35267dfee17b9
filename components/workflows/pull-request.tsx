import { useMutation, useQuery } from '@tanstack/react-query';
import { GitPullRequest, ListPlus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useEffect, useState } from 'react';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { useMay } from '../team/rights';
import { Button } from '../ui/button';
import { Dialog, DialogActions } from '../ui/dialog';
import { Checkbox } from '../ui/field';
import { ErrorNotice, Notice } from '../ui/notice';
import { Empty, Loaded } from '../ui/states';

const ASK_EVERY_MS = 60_000;

const TONES = {
  unknown: undefined,
  draft: undefined,
  open: 'good',
  merged: 'good',
  closed: 'warn',
} as const;

const text = defineText({
  unknown: say('It has a pull request.', '已有拉取请求。'),
  draft: say('What has landed is in a draft pull request.', '已合入的内容已放入草稿拉取请求。'),
  open: say('Delivered as a pull request.', '已作为拉取请求交付。'),
  merged: say('Its pull request was merged.', '拉取请求已合并。'),
  closed: say('Its pull request was closed, and not merged.', '拉取请求已关闭，未合并。'),
  view: say('Open the pull request', '查看拉取请求'),
  followUp: say('Follow up', '跟进'),
  about: say(
    'Each review comment or failed check that you choose becomes a story, and updates the pull request.',
    '所选的每条评审意见或失败的检查都会成为一个故事，并更新该拉取请求。',
  ),
  none: say('No new review comment or failed check', '没有新的评审意见或失败的检查'),
  start: say('Start run', '开始运行'),
});

function FollowUpForm({ runId }: { runId: string }) {
  const t = useText(text);
  const trpc = useTRPC();
  const router = useRouter();
  const start = useMutation(
    trpc.workflows.followUp.mutationOptions({
      meta: { quiet: true },
      onSuccess: ({ id }) => router.push(routes.run(id)),
    }),
  );
  const [ids, setIds] = useState<string[]>([]);
  return (
    <Loaded query={useQuery(trpc.workflows.feedback.queryOptions({ runId }, { gcTime: 0 }))}>
      {(feedback) =>
        feedback.length === 0 ? (
          <Empty title={t('none')} />
        ) : (
          <form
            className="flex flex-col gap-3"
            onSubmit={(event) => {
              event.preventDefault();
              start.mutate({ runId, ids });
            }}
            onChange={({ currentTarget }) => setIds([...new FormData(currentTarget).keys()])}
          >
            {feedback.map(({ id, title, text: said }) => (
              <Checkbox
                key={id}
                name={id}
                label={title}
                hint={said.slice(-300)}
                className="wrap-anywhere"
              />
            ))}
            <ErrorNotice error={start.error} />
            <DialogActions>
              <Button
                type="submit"
                variant="primary"
                disabled={ids.length === 0}
                busy={start.isPending || start.isSuccess}
              >
                {t('start')}
              </Button>
            </DialogActions>
          </form>
        )
      }
    </Loaded>
  );
}

export function PullRequestNotice({
  runId,
  projectId,
  url,
}: {
  runId: string;
  projectId: string;
  url: string;
}) {
  const t = useText(text);
  const may = useMay();
  const [open, setOpen] = useState(false);
  const trpc = useTRPC();
  const { data, refetch } = useQuery(
    trpc.workflows.pullRequestState.queryOptions(
      { runId },
      { refetchInterval: ASK_EVERY_MS, meta: { quiet: true } },
    ),
  );
  // A delivery ends the draft.
  const delivered = useQuery(trpc.runs.get.queryOptions({ runId })).data?.delivered;
  useEffect(() => {
    if (delivered && data === 'draft') void refetch();
  }, [delivered, data, refetch]);
  const state = data ?? 'unknown';
  const actions = (
    <>
      <Button asChild size="small">
        <a href={url} target="_blank" rel="noreferrer">
          <GitPullRequest />
          {t('view')}
        </a>
      </Button>
      {(state === 'open' || state === 'unknown') && may('member', projectId) && (
        <Button size="small" onClick={() => setOpen(true)}>
          <ListPlus />
          {t('followUp')}
        </Button>
      )}
    </>
  );
  return (
    <>
      <Notice tone={TONES[state]} actions={actions}>
        {t(state)}
      </Notice>
      <Dialog open={open} onOpenChange={setOpen} title={t('followUp')} description={t('about')}>
        <FollowUpForm runId={runId} />
      </Dialog>
    </>
  );
}
