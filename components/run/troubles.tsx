import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import { type Outputs, type Run, useTRPC } from '../lib/trpc';
import { Badge, Code } from '../ui/badge';
import { List } from '../ui/card';
import { Disclosure } from '../ui/disclosure';
import { Link } from '../ui/link';
import { MoreRow } from '../ui/more-row';
import { pageOfStep } from './event-list';

const text = defineText({
  title: say('What went wrong', '出过的问题'),
  failed: say('{step} failed', '{step}未通过'),
  brokeOff: say('{step} broke off', '{step}中断'),
  latest: say(' ({count} setbacks in all)', '（共 {count} 次问题）'),
  colon: say(': ', '：'),
  mended: say('Mended', '已解决'),
  open: say('Not mended', '未解决'),
});

export type Trouble = Outputs['overview']['troubles'][number];

const SHOWN_AT_FIRST = 4;
const MORE_AT_ONCE = 50;

/** What last went wrong in a story or a step, as a link to that attempt. */
export function TroubleLink({ runId, trouble }: { runId: string; trouble: Trouble }) {
  const t = useText(text);
  const show = useMessage();
  const { story, path, attemptId, step, why, count, isError, isMended } = trouble;
  return (
    <Link
      href={routes.step(runId, story?.path ?? pageOfStep(path), { attempt: attemptId })}
      className="group flex items-start gap-3 -outline-offset-2"
    >
      <span className="line-clamp-3 min-w-0 flex-1 wrap-anywhere">
        {story && <Code className="mr-2">{story.id}</Code>}
        <span className="font-medium group-hover:underline">
          {t(isError ? 'brokeOff' : 'failed', { step: show(step) })}
        </span>
        <span className="text-muted">
          {count > 1 && t('latest', { count })}
          {t('colon')}
          {show(why)}
        </span>
      </span>
      <Badge tone={isMended ? 'good' : 'warn'}>{t(isMended ? 'mended' : 'open')}</Badge>
    </Link>
  );
}

/** While the run is at work it starts closed, so that the board stays in the first screen. */
export function Troubles({ run }: { run: Run }) {
  const t = useText(text);
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  const { data: troubles = [] } = useQuery(
    useTRPC().overview.troubles.queryOptions({ runId: run.id }),
  );
  if (troubles.length === 0) return null;
  return (
    <Disclosure
      defaultOpen={run.status !== 'running'}
      summaryClassName="w-fit font-medium"
      summary={
        <>
          {t('title')}
          <span className="text-muted tabular-nums">{troubles.length}</span>
        </>
      }
    >
      <List aria-label={t('title')} className="mt-2">
        {troubles.slice(0, limit).map((trouble) => (
          <li key={trouble.attemptId} className="px-3 py-2">
            <TroubleLink runId={run.id} trouble={trouble} />
          </li>
        ))}
        <MoreRow
          count={Math.min(MORE_AT_ONCE, troubles.length - limit)}
          onClick={() => setLimit(limit + MORE_AT_ONCE)}
        />
      </List>
    </Disclosure>
  );
}
