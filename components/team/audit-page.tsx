'use client';

import { pluck } from '@/server/text/expressions/references';
import { useInfiniteQuery } from '@tanstack/react-query';
import type { readAuditLog } from '@/server/control/people/audit-log';
import { say, verbatim } from '@/server/text/message';
import { useFormat } from '../lib/format';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import { useTRPCClient } from '../lib/trpc';
import { ProjectFrame } from '../project/project-frame';
import { Page, PageHeading } from '../shell/page';
import { Badge, Code } from '../ui/badge';
import { Button } from '../ui/button';
import { List } from '../ui/card';
import { Link } from '../ui/link';
import { Empty, Loaded } from '../ui/states';
import { AUDIT_ACTIONS } from './audit-actions';
import { PersonName } from './person';
import { Row, shownEmail } from './rows';

const text = defineText({
  title: say('Audit log', '审计日志'),
  what: say(
    'Every sign-in, decision and change, with who and when. Text that could be secret is left out.',
    '每一次登录、决定和变更，以及操作者和时间。可能涉密的文本不会记录。',
  ),
  empty: say('Nothing has been changed yet.', '尚无任何变更。'),
  token: say('token {name}', '令牌 {name}'),
  run: say('Run', '运行'),
  older: say('Show older', '显示更早的记录'),
});

/** `decision.kind: approved`, for each value that was kept. */
function facts(value: unknown, path = ''): string[] {
  if (typeof value !== 'object' || value === null) {
    return value === '…' || /^(project|run|request)Id$/.test(path)
      ? []
      : [`${path}: ${String(value)}`];
  }
  return Object.entries(value).flatMap(([key, each]) => facts(each, path ? `${path}.${key}` : key));
}

type Entry = Awaited<ReturnType<typeof readAuditLog>>['entries'][number];

const valueText = (value: unknown): string => JSON.stringify(value) ?? '—';

function factsOf({ changes, sentence, details }: Entry): string[] {
  if (changes) {
    return changes.map(({ key, from, to }) => `${key}: ${valueText(from)} → ${valueText(to)}`);
  }
  // A sentence says it all, apart from the commands that were approved with a plan.
  return facts(sentence ? (pluck(details, ['decision', 'commands']) ?? {}) : details);
}

function EntryRow({ entry }: { entry: Entry }) {
  const t = useText(text);
  const show = useMessage();
  const format = useFormat();
  const { at, actorName, email = '', tokenName, action, sentence, project, runId, path } = entry;
  const context = [shownEmail(email), project].filter(Boolean).join(' · ');
  const kept = factsOf(entry).join(' · ');
  return (
    <Row
      title={
        <>
          <PersonName name={actorName} />
          <span title={action} className="-ml-1 font-normal">
            {show(sentence ?? AUDIT_ACTIONS.get(action) ?? verbatim(action))}
          </span>
          {tokenName && <Badge>{t('token', { name: tokenName })}</Badge>}
        </>
      }
      detail={
        <>
          {context} {kept && <Code>{kept}</Code>}
        </>
      }
    >
      {runId && (
        <Link
          href={path ? routes.step(runId, path) : routes.run(runId)}
          className="max-w-48 truncate text-xs text-accent hover:underline"
        >
          {entry.run ?? t('run')}
        </Link>
      )}
      <time dateTime={new Date(at).toISOString()} className="text-xs text-muted tabular-nums">
        {format.dateTime(at)}
      </time>
    </Row>
  );
}

function AuditLog({ projectId }: { projectId?: string }) {
  const t = useText(text);
  const { people } = useTRPCClient();
  const log = useInfiniteQuery({
    queryKey: ['audit log', projectId],
    initialPageParam: undefined as number | undefined,
    queryFn: ({ pageParam: cursor }) =>
      projectId
        ? people.auditLog.query({ projectId, cursor })
        : people.wholeAuditLog.query({ cursor }),
    getNextPageParam: ({ next }) => next,
  });
  return (
    <Loaded query={log}>
      {({ pages }) => (
        <>
          {pages[0]?.entries.length === 0 && <Empty title={t('empty')} />}
          <List className="empty:hidden">
            {pages
              .flatMap(({ entries }) => entries)
              .map((entry) => (
                <EntryRow key={entry.id} entry={entry} />
              ))}
          </List>
          {log.hasNextPage && (
            <Button
              className="self-center"
              busy={log.isFetchingNextPage}
              onClick={() => void log.fetchNextPage()}
            >
              {t('older')}
            </Button>
          )}
        </>
      )}
    </Loaded>
  );
}

export const ProjectAuditPage = () => (
  <ProjectFrame title={useText(text)('title')}>
    {({ id }) => <AuditLog projectId={id} />}
  </ProjectFrame>
);

export function WholeAuditPage() {
  const t = useText(text);
  return (
    <Page title={t('title')} needs="owner">
      <PageHeading title={t('title')}>{t('what')}</PageHeading>
      <AuditLog />
    </Page>
  );
}
