import { useId } from 'react';
import { routes } from '../lib/routes';
import { useMessage } from '../lib/text';
import type { Run, RunRequest, RunStory } from '../lib/trpc';
import { Link } from '../ui/link';
import { StatusIcon } from '../ui/status';
import { Ago } from '../ui/time';
import { Gate } from './gate';
import { Question } from './question';

function Body({ run, request }: { run: Run; request: RunRequest }) {
  if (request.kind === 'question') {
    return (
      <div className="p-4">
        <Question runId={run.id} request={request} />
      </div>
    );
  }
  return <Gate run={run} request={request} />;
}

/** Something that waits for a person, with all that is needed to decide it. */
export function RequestCard({
  run,
  request,
  story,
}: {
  run: Run;
  request: RunRequest;
  story?: RunStory;
}) {
  const titleId = useId();
  const show = useMessage();
  return (
    <section
      aria-labelledby={titleId}
      className="min-w-0 rounded-lg border border-warn/40 shadow-xs"
    >
      <div className="flex items-center gap-2 rounded-t-[7px] bg-warn-soft px-4 py-2.5">
        <StatusIcon status={request.kind === 'question' ? 'question' : 'gate'} />
        <h2 id={titleId} className="shrink-0 text-base font-semibold">
          {show(request.title)}
        </h2>
        {story && (
          <Link
            href={routes.step(run.id, story.path)}
            className="truncate text-muted hover:underline"
          >
            {story.id} {story.title}
          </Link>
        )}
        <Ago at={request.createdAt} className="ml-auto shrink-0 text-xs text-muted" />
      </div>
      <Body run={run} request={request} />
    </section>
  );
}
