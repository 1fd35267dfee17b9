import { isWithin } from '@/server/model/run/step-path';
import { withoutMarkup } from '@/server/text/markdown';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import type { Run } from '../lib/trpc';
import { type Waiting, useWaiting } from '../review/waiting';
import { useMayInRun } from '../team/rights';
import { Button } from '../ui/button';
import { List } from '../ui/card';
import { Lazily } from '../ui/lazily';
import { Link } from '../ui/link';
import { StatusIcon } from '../ui/status';

const text = defineText({
  needs: say('Needs you', '待你处理'),
  gate: say('Review', '去审批'),
  question: say('Answer', '去回答'),
  blocked: say('Resolve', '去处理'),
  open: say('Open', '打开'),
});

function Row({ run, waiting, isFirst }: { run: Run; waiting: Waiting; isFirst: boolean }) {
  const t = useText(text);
  const show = useMessage();
  const mayAct = useMayInRun(run.id);
  const { story } = waiting;
  const detail =
    waiting.kind === 'blocked'
      ? waiting.block.reason && show(waiting.block.reason)
      : (waiting.request.command ?? withoutMarkup(waiting.request.question ?? ''));
  return (
    <li>
      <Link
        href={routes.decide(run.id, waiting.path)}
        className="flex items-center gap-3 px-4 py-2.5 -outline-offset-2 hover:bg-warn/5"
      >
        <StatusIcon status={waiting.kind} />
        <span className="flex min-w-0 flex-1 flex-col">
          <span className="truncate">
            <span className="font-semibold">{waiting.title}</span>
            {story && waiting.kind !== 'blocked' && ` · ${story.id}`}
            {story && <span className="text-muted"> {story.title}</span>}
          </span>
          {detail && <span className="line-clamp-2 wrap-anywhere text-muted">{detail}</span>}
        </span>
        <Button asChild variant={isFirst && mayAct ? 'primary' : 'secondary'}>
          <span>{t(mayAct ? waiting.kind : 'open')}</span>
        </Button>
      </Link>
    </li>
  );
}

/** What waits for a person at or below `path`. Each leads to the page on which it is decided. */
export function Attention({ run, path }: { run: Run; path: string }) {
  const t = useText(text);
  const waiting = useWaiting(run).waiting.filter((each) => isWithin(each.path, path));
  if (waiting.length === 0) return null;
  return (
    <List
      aria-label={t('needs')}
      className="max-h-64 shrink-0 divide-warn/20 overflow-y-auto border-warn/40 bg-warn-soft"
    >
      <Lazily items={waiting} batch={20} heightOf={() => 53} placeholder="li">
        {(batch) =>
          batch.map((each) => (
            <Row key={each.path} run={run} waiting={each} isFirst={each === waiting[0]} />
          ))
        }
      </Lazily>
    </List>
  );
}
