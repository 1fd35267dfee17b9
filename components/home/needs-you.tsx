import { useQuery } from '@tanstack/react-query';
import { CircleCheck } from 'lucide-react';
import { useState } from 'react';
import { say } from '@/server/text/message';
import { defineText, useMessage, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { Blocked } from '../review/blocked';
import { GateActions } from '../review/gate-actions';
import { GateWordsProvider } from '../review/gate-words';
import { Question } from '../review/question';
import { CommandList } from '../settings/command-list';
import { Button } from '../ui/button';
import { List, Section } from '../ui/card';
import { Link } from '../ui/link';
import { MoreRow } from '../ui/more-row';
import { Loaded } from '../ui/states';
import { StatusIcon } from '../ui/status';
import { Ago } from '../ui/time';
import { type Need, pageOfNeed } from './need-link';

function statusOf(need: Need) {
  if (need.kind === 'held') return 'paused';
  if (need.kind === 'blocked') return 'blocked';
  return need.request.kind === 'question' ? 'question' : 'gate';
}

const text = defineText({
  title: say('Needs you', '待你处理'),
  none: say('Nothing is waiting for you.', '暂时没有需要你处理的事项。'),
  blocked: say('Blocked', '受阻'),
  held: say('Paused', '已暂停'),
  open: say('Open', '打开'),
});

function Action({ need, href }: { need: Need; href: string }) {
  const t = useText(text);
  const show = useMessage();
  const open = (
    <Button asChild>
      <Link href={href}>{t('open')}</Link>
    </Button>
  );
  if (need.kind === 'blocked') {
    return <Blocked block={need} />;
  }
  if (need.kind === 'held') {
    return (
      <>
        <p className="wrap-anywhere whitespace-pre-wrap">{show(need.reason)}</p>
        <div>{open}</div>
      </>
    );
  }
  if (need.request.kind === 'question') {
    return <Question runId={need.runId} request={need.request} />;
  }
  if (need.request.kind !== 'gate') return <div>{open}</div>;
  return (
    <>
      {need.request.commands && <CommandList commands={need.request.commands} />}
      <GateWordsProvider>
        <GateActions runId={need.runId} request={need.request} start={open} />
      </GateWordsProvider>
    </>
  );
}

function NeedRow({ need }: { need: Need }) {
  const t = useText(text);
  const show = useMessage();
  const { story } = need;
  const href = pageOfNeed(need);
  return (
    <li className="flex gap-3 p-4">
      <StatusIcon status={statusOf(need)} className="mt-0.5" />
      <div className="flex min-w-0 flex-1 flex-col gap-3">
        <div>
          <div className="flex justify-between gap-3">
            <Link href={href} className="font-medium wrap-anywhere hover:underline">
              {need.kind !== 'request' ? t(need.kind) : show(need.request.title)}
              {story && ` · ${story.id} ${story.title}`}
            </Link>
            {need.kind === 'request' && (
              <Ago at={need.request.createdAt} className="shrink-0 text-xs/5 text-muted" />
            )}
          </div>
          <p className="truncate text-muted">
            {need.project.name} · {need.runTitle}
          </p>
        </div>
        <Action need={need} href={href} />
      </div>
    </li>
  );
}

/** So that the projects below stay within reach. */
const SHOWN_AT_FIRST = 6;
const MORE_AT_ONCE = 30;

export function NeedsYou() {
  const t = useText(text);
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  return (
    <Section title={t('title')}>
      <Loaded query={useQuery(useTRPC().overview.needsYou.queryOptions())}>
        {(needs) =>
          needs.length === 0 ? (
            <p className="flex items-center gap-2 rounded-lg border px-4 py-3 text-muted">
              <CircleCheck className="text-good" />
              {t('none')}
            </p>
          ) : (
            <List>
              {needs.slice(0, limit).map((need) => (
                <NeedRow
                  key={
                    need.kind === 'request'
                      ? need.request.id
                      : `${need.runId} ${need.path} ${need.reason?.en}`
                  }
                  need={need}
                />
              ))}
              <MoreRow
                count={Math.min(MORE_AT_ONCE, needs.length - limit)}
                onClick={() => setLimit(limit + MORE_AT_ONCE)}
              />
            </List>
          )
        }
      </Loaded>
    </Section>
  );
}
