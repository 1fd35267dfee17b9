'use client';

import { useQuery } from '@tanstack/react-query';
import { useParams, usePathname, useRouter } from 'next/navigation';
import { useId } from 'react';
import { usePathName } from '../lib/names';
import { routes, stepPathOf } from '../lib/routes';
import { useMessage } from '../lib/text';
import { type Run, useTRPC } from '../lib/trpc';
import { Page } from '../shell/page';
import { Loaded, Loading } from '../ui/states';
import { Blocked } from './blocked';
import { OnMovedOn } from './decide';
import { Decided } from './decided';
import { DecisionHeading } from './decision-heading';
import { DeliveryChoice } from './delivery-choice';
import { Gate } from './gate';
import { Question } from './question';
import { StepContext } from './step-context';
import { type Waiting, useWaiting } from './waiting';

function Subject({ run, waiting }: { run: Run; waiting: Waiting }) {
  if (waiting.kind === 'gate') {
    return <Gate key={waiting.request.id} run={run} request={waiting.request} />;
  }
  return (
    <StepContext run={run} path={waiting.path}>
      {waiting.kind === 'blocked' ? (
        <Blocked block={waiting.block}>
          {waiting.block.remedy === 'delivery' && <DeliveryChoice run={run} />}
        </Blocked>
      ) : (
        <Question key={waiting.request.id} runId={run.id} request={waiting.request} />
      )}
    </StepContext>
  );
}

function Decision({ run, path }: { run: Run; path: string }) {
  const titleId = useId();
  const router = useRouter();
  const { waiting, isPending } = useWaiting(run);
  const here = waiting.find((each) => each.path === path);
  if (!here) return isPending ? <Loading /> : <Decided run={run} path={path} />;
  return (
    <section
      aria-labelledby={titleId}
      className="-mt-1 -mb-16 flex min-h-[calc(100dvh-4.25rem)] min-w-0 flex-col gap-4"
    >
      <DecisionHeading run={run} waiting={here} id={titleId} />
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
