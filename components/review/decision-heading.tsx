import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import type { Run } from '../lib/trpc';
import { CorrectCommands } from '../repository/correct-commands';
import { ScriptedBadge } from '../run/scripted-badge';
import { RunControls } from '../steering/run-controls';
import { StoryControls } from '../steering/story-controls';
import { Code } from '../ui/badge';
import { Link } from '../ui/link';
import { StatusIcon } from '../ui/status';
import { Ago } from '../ui/time';
import type { Block } from './blocked';
import { useStoryOf } from './step-context';
import type { Waiting } from './waiting';

const text = defineText({ making: say('How it was made', '查看生成过程') });

/** Besides a retry: skip or restart the story, correct a command, choose another base branch. */
function OtherWaysOut({ run, block: { path, remedy } }: { run: Run; block: Block }) {
  const step = useStoryOf(run.id, path);
  return (
    <div className="ml-auto flex items-center gap-2">
      {remedy !== 'delivery' && <CorrectCommands run={run} />}
      {step && (step.story ? <StoryControls run={run} step={step} /> : <RunControls run={run} />)}
    </div>
  );
}

export function DecisionHeading({ run, waiting, id }: { run: Run; waiting: Waiting; id: string }) {
  const t = useText(text);
  const { story, path } = waiting;
  return (
    <div className="flex flex-col gap-0.5">
      <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
        <StatusIcon status={waiting.kind} className="size-5!" />
        <h1 id={id} className="min-w-0 text-xl font-semibold tracking-tight wrap-anywhere">
          {waiting.title}
        </h1>
        {run.scripted && <ScriptedBadge />}
        {waiting.kind === 'blocked' ? (
          <OtherWaysOut run={run} block={waiting.block} />
        ) : (
          <p className="ml-auto flex gap-3 text-xs text-muted">
            <Ago at={waiting.request.createdAt} className="max-sm:hidden" />
            {waiting.kind === 'gate' && (
              <Link href={routes.step(run.id, path)} className="underline hover:text-ink">
                {t('making')}
              </Link>
            )}
          </p>
        )}
      </div>
      {story && (
        <Link
          href={routes.step(run.id, story.path)}
          className="line-clamp-2 self-start text-base wrap-anywhere text-muted hover:text-ink"
        >
          {waiting.kind !== 'blocked' && <Code className="mr-1.5">{story.id}</Code>}
          {story.title}
        </Link>
      )}
    </div>
  );
}
