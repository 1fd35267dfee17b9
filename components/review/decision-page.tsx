'use client';

import { useQuery } from '@tanstack/react-query';
import { useParams, usePathname, useRouter } from 'next/navigation';
import { useId } from 'react';
import { usePathName } from '../lib/names';
import { routes, stepPathOf } from '../lib/routes';
import { useMessage } from '../lib/text';
import { type Run, useTRPC } from '../lib/trpc';
import { ScriptedBadge } from '../run/scripted-badge';
import { Page } from '../shell/page';
import { Code } from '../ui/badge';
import { Link } from '../ui/link';
import { Loaded, Loading } from '../ui/states';
import { StatusIcon } from '../ui/status';
import { Ago } from '../ui/time';
import { Blocked } from './blocked';
import { OnMovedOn } from './decide';
import { Decided } from './decided';
import { Gate } from './gate';
import { Question } from './question';
import { StepContext } from './step-context';
import { type Waiting, useWaiting } from './waiting';

function Subject({ run, waiting }: { run: Run; waiting: Waiting }) {
  if (waiting.kind === 'gate') {
    return <Gate key={waiting.request.id} run={run} request={waiting.request} />;
  }
  return (
    <>
      <div className="max-w-3xl text-base">
        {waiting.kind === 'blocked' ? (
          <Blocked runId={run.id} path={waiting.path} reason={waiting.reason} />
        ) : (
          <Question key={waiting.request.id} runId={run.id} request={waiting.request} />
        )}
      </div>
      <StepContext run={run} path={waiting.path} />
    </>
  );
}

function Decision({ run, path }: { run: Run; path: string }) {
  const titleId = useId();
  const router = useRouter();
  const { waiting, isPending } = useWaiting(run);
  const here = waiting.find((each) => each.path === path);
  if (!here) return isPending ? <Loading /> : <Decided run={run} path={path} />;
  return (
    <section aria-labelledby={titleId} className="flex min-w-0 flex-col gap-4">
      <div className="flex flex-col gap-0.5">
        <div className="flex flex-wrap items-center gap-x-2.5">
          <StatusIcon status={here.kind} className="size-5!" />
          <h1 id={titleId} className="min-w-0 text-xl font-semibold tracking-tight wrap-anywhere">
            {here.title}
          </h1>
          {run.scripted && <ScriptedBadge />}
          {here.kind !== 'blocked' && (
            <Ago at={here.request.createdAt} className="ml-auto text-xs text-muted max-sm:hidden" />
          )}
        </div>
        {here.story && (
          <Link
            href={routes.step(run.id, here.story.path)}
            className="line-clamp-2 self-start text-base wrap-anywhere text-muted hover:text-ink"
          >
            <Code>{here.story.id}</Code> {here.story.title}
          </Link>
        )}
      </div>
      <OnMovedOn value={() => router.push(routes.run(run.id))}>
        <Subject run={run} waiting={here} />
      </OnMovedOn>
    </section>
  );
}

/** Its address names a step and not a request, so it stays right when a new version arrives. */
export function DecisionPage() {
  const show = useMessage();
  const pathName = usePathName();
  const path = stepPathOf(usePathname());
  const { runId } = useParams<{ runId: string }>();
  const query = useQuery(useTRPC().runs.get.queryOptions({ runId }));
  const known = query.data;
  const request = known?.requests.find((each) => each.path === path);
  const trail = known && [
    { label: known.project.name, href: routes.project(known.project.id) },
    { label: known.title, href: routes.run(runId) },
  ];
  return (
    <Page wide title={known && (request ? show(request.title) : pathName(path))} trail={trail}>
      <Loaded query={query}>{(run) => <Decision key={path} run={run} path={path} />}</Loaded>
    </Page>
  );
}
