import { useState } from 'react';
import type { RunEvent } from '@/server/model/run/event';
import { lastSegment, parentPath } from '@/server/model/run/step-path';
import { say } from '@/server/text/message';
import { shortCommit, useFormat } from '../lib/format';
import { usePathName, useStepName } from '../lib/names';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import { Button } from '../ui/button';
import { List } from '../ui/card';
import { Link } from '../ui/link';
import { Empty } from '../ui/states';
import { STATUSES, type Status, StatusIcon, runStatus } from '../ui/status';
import { attemptStatus } from './attempts';

const text = defineText({
  run: say('Run', '运行'),
  started: say('Started', '已开始'),
  sentBack: say('Sent back to {step} for round {round}', '退回到{step}，进入第 {round} 轮'),
  landed: say('Landed as {commit}', '已合入，提交 {commit}'),
  requested: say('Waiting for a person', '等待人工处理'),
  approved: say('{by} approved', '{by} 已批准'),
  rejected: say('{by} sent it back', '{by} 已驳回'),
  answered: say('{by} answered', '{by} 已回答'),
  retried: say('{by} retried', '{by} 已重试'),
  skipped: say('{by} skipped it', '{by} 已跳过'),
  restarted: say('{by} restarted it', '{by} 已重新开始'),
  paused: say('{by} paused it', '{by} 已暂停'),
  resumed: say('{by} resumed it', '{by} 已继续'),
  cancelled: say('{by} cancelled it', '{by} 已取消'),
  stopped: say('{by} stopped it', '{by} 已停止'),
  taken: say('{by} took it over', '{by} 已接手'),
  handedBack: say('{by} handed it back', '{by} 已交还'),
  messaged: say('{by} sent a message', '{by} 发送了消息'),
  deliveryAsked: say('{by} asked for delivery', '{by} 要求交付'),
  dropped: say('{by} dropped it', '{by} 已撤下'),
  deliveryChosen: say('{by} chose how to deliver', '{by} 选择了交付方式'),
  budgetSet: say('{by} changed the budget', '{by} 修改了预算'),
  replied: say('The agent replied', '智能体已回复'),
  storyAsked: say('{by} asked a question', '{by} 提了一个问题'),
  renamed: say('{by} renamed it', '{by} 已重命名'),
  planEdited: say('{by} edited the plan', '{by} 编辑了计划'),
  planRevised: say('{by} revised the PRD', '{by} 修订了 PRD'),
  planDiscarded: say('{by} discarded the changes', '{by} 放弃了变更'),
  none: say('Nothing has happened yet', '还没有任何动态'),
  older: say('Show older', '显示更早的动态'),
});

const PAGE = 100;
const STEERING = {
  paused: 'paused',
  resumed: 'ready',
  cancelled: 'cancelled',
  stopped: 'paused',
  taken: 'paused',
  handedBack: 'ready',
  messaged: 'ready',
  deliveryAsked: 'ready',
  dropped: 'skipped',
  deliveryChosen: 'ready',
  budgetSet: 'ready',
  renamed: 'ready',
  replied: 'ready',
  storyAsked: 'question',
} as const;
const PLANNING = { planEdited: 'ready', planRevised: 'ready', planDiscarded: 'skipped' } as const;
const ACTS = {
  approved: 'passed',
  rejected: 'failed',
  answered: 'passed',
  retried: 'interrupted',
  skipped: 'skipped',
  restarted: 'interrupted',
  ...STEERING,
  ...PLANNING,
} satisfies Record<string, Status>;

function useDescribe(): (
  event: RunEvent,
) => { status: Status; words: string; detail?: string } | undefined {
  const t = useText(text);
  const show = useMessage();
  const stepName = useStepName();
  const plainly = (status: Status) =>
    ({
      status: status === 'running' ? 'ready' : status,
      words: show(STATUSES[status].word),
    }) as const;
  return (event) => {
    if (event.type === 'status') return plainly(runStatus(event.status));
    if (event.type === 'attemptStarted') return { status: 'ready', words: t('started') };
    if (event.type === 'attemptEnded') {
      return {
        ...plainly(attemptStatus({ status: 'ended', outcome: { kind: event.outcome } })),
        detail: event.reason && show(event.reason),
      };
    }
    if (event.type === 'sentBack') {
      return {
        status: 'interrupted',
        words: t('sentBack', { step: stepName(lastSegment(event.to)), round: event.round }),
      };
    }
    if (event.type === 'landed') {
      return { status: 'done', words: t('landed', { commit: shortCommit(event.commit) }) };
    }
    if (event.type === 'requested') return { status: 'gate', words: t('requested') };
    if (event.type === 'held') return { ...plainly('paused'), detail: show(event.reason) };
    const act = Object.keys(ACTS).find((type): type is keyof typeof ACTS => type === event.type);
    return act && 'by' in event
      ? {
          status: ACTS[act],
          words: t(act, { by: event.by }),
          detail: 'text' in event ? event.text : undefined,
        }
      : undefined;
  };
}

/** The page on which a step is shown: its story's, if it has one. */
export const pageOfStep = (path: string): string =>
  path.split('/').length > 2 ? parentPath(path) : path;

/** Newest first. */
export function EventList({
  runId,
  events,
}: {
  runId: string;
  events: (RunEvent & { id: number; at: number })[];
}) {
  const t = useText(text);
  const describe = useDescribe();
  const format = useFormat();
  const pathName = usePathName();
  const [limit, setLimit] = useState(PAGE);
  const told = events.filter(({ type }) => type !== 'attemptQueued');
  if (told.length === 0) return <Empty title={t('none')} />;
  return (
    <div className="flex flex-col gap-3">
      <List>
        {told
          .slice(-limit)
          .toReversed()
          .map((event) => {
            const line = describe(event);
            const href = routes.step(
              runId,
              pageOfStep(event.path),
              'attemptId' in event && event.attemptId ? { attempt: event.attemptId } : undefined,
            );
            return (
              line && (
                <li key={event.id} className="flex gap-2.5 px-3 py-2">
                  <span aria-hidden className="mt-[3px]">
                    <StatusIcon status={line.status} className="size-3.5" />
                  </span>
                  <div className="min-w-0 flex-1 wrap-anywhere">
                    {event.path ? (
                      <Link href={href} className="mr-2 font-medium hover:underline">
                        {pathName(event.path)}
                      </Link>
                    ) : (
                      <span className="mr-2 font-medium">{t('run')}</span>
                    )}
                    <span className="text-muted">{line.words}</span>
                    {line.detail && (
                      <p className="mt-1 border-l-2 pl-2 whitespace-pre-wrap text-muted">
                        {line.detail}
                      </p>
                    )}
                  </div>
                  <time
                    title={format.dateTime(event.at)}
                    className="shrink-0 text-xs/5 text-muted tabular-nums"
                  >
                    {format.moment(event.at)}
                  </time>
                </li>
              )
            );
          })}
      </List>
      {told.length > limit && (
        <Button className="self-center" onClick={() => setLimit(limit + PAGE)}>
          {t('older')}
        </Button>
      )}
    </div>
  );
}
