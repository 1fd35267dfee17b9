import { useQuery } from '@tanstack/react-query';
import { isWithin, pathAndAncestors } from '@/server/model/run/step-path';
import { say } from '@/server/text/message';
import { usePathName } from '../lib/names';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import { type Run, type RunStory, useTRPC } from '../lib/trpc';
import { Blocked } from '../review/blocked';
import { RequestCard } from '../review/request-card';
import { Code } from '../ui/badge';
import { List } from '../ui/card';
import { Lazily } from '../ui/lazily';
import { Link } from '../ui/link';
import { type Status, StatusIcon } from '../ui/status';
import { pageOfStep } from './event-list';

const text = defineText({
  blocked: say('{step} is blocked', '{step} 受阻'),
  isBlocked: say('Blocked', '受阻'),
  needs: say('Needs you', '待你处理'),
});

/** More than this from stories, and each is one line, so that the run itself stays in view. */
const OPEN_UP_TO = 2;

interface NeedLink {
  path: string;
  status: Status;
  title: string;
  detail?: string;
  story?: RunStory;
}

function NeedLinks({ runId, links }: { runId: string; links: NeedLink[] }) {
  const t = useText(text);
  const row = ({ path, status, title, detail, story }: NeedLink) => (
    <li key={path}>
      <Link
        href={routes.step(runId, story?.path ?? path)}
        className="flex h-9 items-center gap-2 px-4 -outline-offset-2 hover:bg-subtle"
      >
        <StatusIcon status={status} />
        <span className="shrink-0 font-medium">{title}</span>
        <Code className="truncate sm:shrink-0">{story?.id}</Code>
        <span className="truncate max-sm:flex-1">{story?.title}</span>
        <span className="min-w-0 flex-1 truncate text-muted max-sm:hidden">{detail}</span>
      </Link>
    </li>
  );
  return (
    <div className="min-w-0 overflow-hidden rounded-lg border border-warn/40">
      {links.length > OPEN_UP_TO && (
        <h2 className="flex gap-2 bg-warn-soft px-4 py-2 font-semibold">
          {t('needs')}
          <span className="font-normal tabular-nums">{links.length}</span>
        </h2>
      )}
      <List className="max-h-41 overflow-y-auto rounded-none border-0">
        <Lazily items={links} batch={20} heightOf={() => 37} placeholder="li">
          {(batch) => batch.map(row)}
        </Lazily>
      </List>
    </div>
  );
}

/**
 * What waits for a person at or below `path`. One gate is opened in full; the gates of stories are
 * links to them.
 */
export function Attention({ run, path }: { run: Run; path: string }) {
  const t = useText(text);
  const show = useMessage();
  const pathName = usePathName();
  const needs = useQuery(useTRPC().overview.needsInRun.queryOptions({ runId: run.id })).data ?? [];
  const stories = new Map(
    run.stories.filter((story) => !isWithin(path, story.path)).map((story) => [story.path, story]),
  );
  const withStory = <Need extends { path: string }>(need: Need) => ({
    ...need,
    story: pathAndAncestors(need.path)
      .map((each) => stories.get(each))
      .find(Boolean),
  });
  const blocked = needs.flatMap((need) =>
    need.kind === 'blocked' && isWithin(need.path, path)
      ? [withStory({ path: need.path, reason: need.reason })]
      : [],
  );
  const requests = run.requests.filter((request) => isWithin(request.path, path)).map(withStory);
  const isCrowded = [...blocked, ...requests].filter(({ story }) => story).length > OPEN_UP_TO;
  const opened = requests.find(({ kind, story }) => kind === 'gate' && !story);
  const isOpen = (need: { story?: RunStory; kind?: string }): boolean =>
    need.kind === 'gate' ? need === opened : !(isCrowded && need.story);
  const links = [
    ...blocked
      .filter((need) => !isOpen(need))
      .map((need): NeedLink => ({
        ...need,
        status: 'blocked',
        title: t('isBlocked'),
        detail: need.reason && show(need.reason),
      })),
    ...requests
      .filter((need) => !isOpen(need))
      .map((need): NeedLink => ({
        ...need,
        status: need.kind === 'gate' ? 'gate' : 'question',
        title: show(need.title),
        detail: need.question,
      })),
  ];
  return (
    <>
      {requests.filter(isOpen).map((request) => (
        <RequestCard key={request.id} run={run} request={request} story={request.story} />
      ))}
      {links.length > 0 && <NeedLinks runId={run.id} links={links} />}
      {blocked.some(isOpen) && (
        <List className="border-bad/40">
          {blocked.filter(isOpen).map((need) => (
            <li key={need.path} className="flex gap-2 p-4">
              <StatusIcon status="blocked" className="mt-0.5" />
              <div className="flex min-w-0 flex-1 flex-col gap-1">
                <Link
                  href={routes.step(run.id, need.story?.path ?? pageOfStep(need.path))}
                  className="self-start font-medium hover:underline"
                >
                  {t('blocked', { step: pathName(need.path) })}
                </Link>
                <Blocked runId={run.id} path={need.path} reason={need.reason} />
              </div>
            </li>
          ))}
        </List>
      )}
    </>
  );
}
