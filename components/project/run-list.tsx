import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { say, verbatim } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { List, Section } from '../ui/card';
import { Link } from '../ui/link';
import { MoreRow } from '../ui/more-row';
import { Ring, totalOf } from '../ui/ring';
import { Empty, Loaded } from '../ui/states';
import { StatusBadge, runStatus } from '../ui/status';
import { Ago } from '../ui/time';
import { useOfferedWorkflows } from '../workflows/offered';

const text = defineText({
  title: say('Runs', '运行记录'),
  none: say('No runs yet', '还没有运行'),
  progress: say('{done} of {total} stories', '{done} / {total} 个故事'),
});

const SHOWN_AT_FIRST = 10;

export function RunList({ projectId }: { projectId: string }) {
  const t = useText(text);
  const show = useMessage();
  const offered = useOfferedWorkflows();
  const titleOf = (name: string): string =>
    show(offered.find((each) => each.name === name)?.title ?? verbatim(name));
  const [showsAll, setShowsAll] = useState(false);
  return (
    <Section title={t('title')}>
      <Loaded query={useQuery(useTRPC().runs.list.queryOptions({ projectId }))}>
        {(runs) =>
          runs.length === 0 ? (
            <Empty className="py-5" title={t('none')} />
          ) : (
            <List>
              {runs
                .slice(0, showsAll ? undefined : SHOWN_AT_FIRST)
                .map(({ id, title, workflow, status, counts, createdAt }) => (
                  <li key={id}>
                    <Link
                      href={routes.run(id)}
                      className="flex items-center gap-3 px-4 py-3 -outline-offset-2 hover:bg-subtle"
                    >
                      <Ring size={28} counts={counts} />
                      <span className="min-w-0 flex-1">
                        <span className="block truncate font-medium">{title}</span>
                        <span className="block truncate text-xs text-muted">
                          {offered.length > 0 && `${titleOf(workflow)} · `}
                          {totalOf(counts) > 0 &&
                            `${t('progress', { done: counts.done ?? 0, total: totalOf(counts) })} · `}
                          <Ago at={createdAt} />
                        </span>
                      </span>
                      <StatusBadge status={runStatus(status)} />
                    </Link>
                  </li>
                ))}
              {!showsAll && (
                <MoreRow count={runs.length - SHOWN_AT_FIRST} onClick={() => setShowsAll(true)} />
              )}
            </List>
          )
        }
      </Loaded>
    </Section>
  );
}
