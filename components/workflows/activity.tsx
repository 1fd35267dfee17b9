import { useQuery } from '@tanstack/react-query';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { Badge, Code } from '../ui/badge';
import { List, Section } from '../ui/card';
import { Link } from '../ui/link';
import { Ago } from '../ui/time';

const text = defineText({
  events: say('Recent events', '最近的事件'),
  waiting: say('Received', '已收到'),
  undelivered: say('Notifications that did not arrive', '未送达的通知'),
  retrying: say('Trying again', '正在重试'),
  failed: say('Given up', '已放弃'),
});

const ROW = 'flex flex-wrap items-baseline gap-x-3 gap-y-1 px-4 py-2.5';

/** The one group of this pattern makes every second piece of a split the id of a run. */
const RUN_ID = /(?<=(?:run|运行) )([0-9a-f]{12})\b/;

const withRunLinks = (note: string) =>
  note.split(RUN_ID).map((piece, index) =>
    index % 2 === 0 ? (
      piece
    ) : (
      <Link
        key={index}
        href={routes.run(piece)}
        className="font-mono text-xs text-accent underline"
      >
        {piece}
      </Link>
    ),
  );

/** Answers "why did nothing start?" and "why did nobody hear?". */
export function Activity({ projectId }: { projectId: string }) {
  const t = useText(text);
  const show = useMessage();
  const { queuedEvents = [], undelivered = [] } =
    useQuery(useTRPC().workflows.activity.queryOptions({ projectId }, { meta: { live: true } }))
      .data ?? {};
  return (
    <>
      {undelivered.length > 0 && (
        <Section title={t('undelivered')}>
          <List>
            {undelivered.map(({ id, runId, channel, status, error, at }) => (
              <li key={id} className={ROW}>
                <Link href={routes.run(runId)} className="font-medium underline">
                  {channel}
                </Link>
                <Badge tone={status === 'failed' ? 'bad' : 'warn'}>
                  {t(status === 'failed' ? 'failed' : 'retrying')}
                </Badge>
                <Code className="flex-1 basis-48">{error}</Code>
                <Ago at={at} className="text-xs text-muted" />
              </li>
            ))}
          </List>
        </Section>
      )}
      {queuedEvents.length > 0 && (
        <Section title={t('events')}>
          <List>
            {queuedEvents.map(({ id, label, note, at }) => (
              <li key={id} className={ROW}>
                <Code>{label}</Code>
                <span className="flex-1 basis-48 wrap-anywhere whitespace-pre-wrap">
                  {note ? withRunLinks(show(note)) : t('waiting')}
                </span>
                <Ago at={at} className="text-xs text-muted" />
              </li>
            ))}
          </List>
        </Section>
      )}
    </>
  );
}
