import { useQuery } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { Code } from '@/server/model/run/outcome';
import { say } from '@/server/text/message';
import { DiffView } from '../diff/diff-view';
import { shortCommit } from '../lib/format';
import { useKey } from '../lib/keys';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { type Run, useTRPC } from '../lib/trpc';
import { setSearch, useUrlState } from '../lib/url-state';
import { IconButton } from '../ui/button';
import { List } from '../ui/card';
import { Select } from '../ui/field';
import { Link } from '../ui/link';

const text = defineText({
  commits: say('{count, plural, one {# commit} other {# commits}} to review', '{count} 个待审提交'),
  which: say('Which story', '选择故事'),
  all: say('All stories', '全部故事'),
  previous: say('Previous story', '上一个故事'),
  next: say('Next story', '下一个故事'),
  proof: say('Its criteria and proof', '验收标准与证明'),
});

function useCommits(run: Run, range: Code) {
  const options = useTRPC().review.commits.queryOptions(
    { runId: run.id, range },
    { staleTime: 'static' },
  );
  const stories = new Map(run.stories.map((story) => [story.id, story]));
  const commits = useQuery(options).data ?? [];
  return commits.map((commit) => ({ ...commit, story: stories.get(commit.story ?? '') }));
}

/** The commits that would be delivered. Each opens its own changes. */
export function DeliveryCommits({ run, code }: { run: Run; code: Code }) {
  const t = useText(text);
  const commits = useCommits(run, code);
  if (commits.length === 0) return null;
  return (
    <div className="flex flex-col gap-2">
      <h2 className="flex h-9 items-center font-medium text-muted">
        {t('commits', { count: commits.length })}
      </h2>
      <List className="max-h-[60dvh] overflow-y-auto">
        {commits.map(({ range: { head }, story, subject }) => (
          <li key={head}>
            <button
              type="button"
              className="flex w-full items-baseline gap-2 px-3 py-2 text-left -outline-offset-2 hover:bg-subtle"
              onClick={() => setSearch({ review: 'changes', commit: head })}
            >
              <span className="shrink-0 font-mono text-xs text-muted">
                {story?.id ?? shortCommit(head)}
              </span>
              <span className="line-clamp-2 wrap-anywhere">{story?.title ?? subject}</span>
            </button>
          </li>
        ))}
      </List>
    </div>
  );
}

/** What would be delivered: all at once, or one commit, and so one story, at a time. */
export function DeliveryChanges({ run, code, path }: { run: Run; code: Code; path: string }) {
  const t = useText(text);
  const runId = run.id;
  const [head, choose] = useUrlState('commit');
  const commits = useCommits(run, code);
  const index = commits.findIndex(({ range }) => range.head === head);
  const chosen = commits[index];
  const story = chosen?.story;
  const hasNext = index < commits.length - 1;
  const move = (by: number) => (): void => choose(commits[index + by]?.range.head);
  useKey('[', move(-1), chosen !== undefined);
  useKey(']', move(1), hasNext);
  return (
    <div className="flex flex-col gap-3">
      {commits.length > 1 && (
        <div className="flex flex-wrap items-center gap-x-1 gap-y-2">
          <Select
            aria-label={t('which')}
            className="mr-1 flex-1 basis-40 sm:max-w-md"
            value={chosen?.range.head ?? ''}
            onChange={({ target }) => choose(target.value || undefined)}
          >
            <option value="">{t('all')}</option>
            {commits.map((commit) => (
              <option key={commit.range.head} value={commit.range.head}>
                {commit.story ? `${commit.story.id} ${commit.story.title}` : commit.subject}
              </option>
            ))}
          </Select>
          <IconButton label={t('previous')} disabled={!chosen} onClick={move(-1)}>
            <ChevronLeft />
          </IconButton>
          <IconButton label={t('next')} disabled={!hasNext} onClick={move(1)}>
            <ChevronRight />
          </IconButton>
          {chosen && (
            <span className="px-1 text-xs text-muted tabular-nums">
              {index + 1} / {commits.length}
            </span>
          )}
          {story && (
            <Link
              href={routes.step(runId, story.path)}
              className="text-accent hover:underline max-sm:basis-full sm:ml-auto"
            >
              {t('proof')}
            </Link>
          )}
        </div>
      )}
      <DiffView runId={runId} range={chosen?.range ?? code} path={path} />
    </div>
  );
}
