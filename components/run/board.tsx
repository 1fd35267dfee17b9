import { useQuery } from '@tanstack/react-query';
import { parentPath } from '@/server/model/run/step-path';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { defineText, useText } from '../lib/text';
import { type Run, type RunStory, useTRPC } from '../lib/trpc';
import { Lazily } from '../ui/lazily';
import { STATUSES } from '../ui/status';
import { StoryCard } from './story-card';

const columnNames = defineText({
  design: say('Design', '设计'),
  code: say('Code', '编码'),
  proof: say('Proof', '验证'),
  work: say('Under way', '进行中'),
  landed: say('Landed', '已合入'),
  done: STATUSES.done.word,
  skipped: STATUSES.skipped.word,
  cancelled: STATUSES.cancelled.word,
});
type Column = keyof typeof columnNames;

const CARD_HEIGHT = 90;
/** A log grows without its run changing, so what an agent is doing is asked for. */
const DOING_EVERY_MS = 2000;

const columnOf = ({ status, phase }: RunStory): Column =>
  status === 'skipped' || status === 'cancelled' ? status : phase;

/** In a long column, the cards that only wait would bury the others. */
const waitingLast = (a: RunStory, b: RunStory): number =>
  Number(a.status === 'waiting') - Number(b.status === 'waiting');

function useDoing({ id: runId, status }: Run): Map<string, string> {
  const { data = [] } = useQuery(
    useTRPC().overview.doing.queryOptions(
      { runId },
      { enabled: status === 'running', refetchInterval: DOING_EVERY_MS },
    ),
  );
  return new Map(data.map(({ path, line }) => [parentPath(path), line]));
}

/** The stories by phase. An empty phase is narrow while one may yet reach it, and else left out. */
export function Board({ run }: { run: Run }) {
  const nameOf = useText(columnNames);
  const doing = useDoing(run);
  const byColumn = Map.groupBy(run.stories.toSorted(waitingLast), columnOf);
  const expected: Column[] = run.status === 'running' ? run.phases : [];
  const columns = [...run.phases, 'skipped' as const, 'cancelled' as const].filter(
    (column) => byColumn.has(column) || expected.includes(column),
  );
  return (
    <div className="flex gap-3 max-md:flex-col">
      {columns.map((column) => {
        const stories = byColumn.get(column) ?? [];
        return (
          <div
            key={column}
            className={cn(
              'flex min-w-0 flex-col rounded-lg bg-subtle transition-[flex-grow] duration-300 md:basis-28',
              stories.length > 0 ? 'grow' : 'text-muted max-md:hidden',
            )}
          >
            <h2 className="flex gap-2 px-3 pt-2.5 pb-2 font-medium">
              {nameOf(column)}
              <span className="text-muted tabular-nums">{stories.length}</span>
            </h2>
            <ul
              aria-label={nameOf(column)}
              className="grid grid-cols-[repeat(auto-fill,minmax(min(15rem,100%),1fr))] gap-1.5 px-1.5 pb-1.5 md:max-h-[32rem] md:overflow-y-auto"
            >
              <Lazily items={stories} batch={24} heightOf={() => CARD_HEIGHT} placeholder="li">
                {(batch) =>
                  batch.map((story) => (
                    <li key={story.path}>
                      <StoryCard runId={run.id} story={story} doing={doing.get(story.path)} />
                    </li>
                  ))
                }
              </Lazily>
            </ul>
          </div>
        );
      })}
    </div>
  );
}
