import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { type Outputs, useTRPC } from '../lib/trpc';
import { Cost, Figures, StoryCounts } from '../run/figures';
import { TroubleLink } from '../run/troubles';
import { Code } from '../ui/badge';
import { List, Section } from '../ui/card';
import { Link } from '../ui/link';
import { StatusBadge, runStatus } from '../ui/status';
import { Ago } from '../ui/time';

const text = defineText({
  title: say('Recent runs', '最近的运行'),
  landed: say('Landed', '已合入'),
  wrong: say('Went wrong', '出过的问题'),
  more: say('{count} more', '另有 {count} 项'),
});

const Fact = ({ label, children }: { label: string; children: ReactNode }) => (
  <>
    <dt className="text-xs/5 text-muted max-sm:not-first:mt-2">{label}</dt>
    <dd className="min-w-0 wrap-anywhere">{children}</dd>
  </>
);

function Recap({ run }: { run: Outputs['overview']['recaps'][number] }) {
  const t = useText(text);
  const { id, landed, troubles } = run;
  const more = (count: number) =>
    count > 0 && (
      <Link href={routes.run(id)} className="text-accent hover:underline">
        {t('more', { count })}
      </Link>
    );
  return (
    <li className="flex flex-col gap-2 p-4">
      <div className="flex items-start justify-between gap-3">
        <Link
          href={routes.run(id)}
          className="line-clamp-2 font-medium wrap-anywhere hover:underline"
        >
          {run.title}
        </Link>
        <StatusBadge status={runStatus(run.status)} />
      </div>
      <Figures>
        <StoryCounts counts={run.counts} />
        <Cost usage={run.usage} />
        <li>
          {run.project.name} · <Ago at={run.endedAt ?? run.createdAt} />
        </li>
      </Figures>
      {landed.length + troubles.length > 0 && (
        <dl className="mt-1 grid gap-x-3 grid-cols-1 sm:grid-cols-[5rem_1fr] sm:gap-y-2">
          {landed.length > 0 && (
            <Fact label={t('landed')}>
              <div className="grid gap-x-4 grid-cols-1 gap-y-1 sm:grid-cols-2">
                {landed.map(({ id: storyId, path, title }) => (
                  <Link
                    key={path}
                    href={routes.step(id, path)}
                    title={title}
                    className="truncate hover:underline"
                  >
                    <Code className="mr-2">{storyId}</Code>
                    {title}
                  </Link>
                ))}
                {more(run.moreLanded)}
              </div>
            </Fact>
          )}
          {troubles.length > 0 && (
            <Fact label={t('wrong')}>
              <div className="flex flex-col gap-1.5">
                {troubles.map((trouble) => (
                  <TroubleLink key={trouble.attemptId} runId={id} trouble={trouble} />
                ))}
                {more(run.moreTroubles)}
              </div>
            </Fact>
          )}
        </dl>
      )}
    </li>
  );
}

/** What has come of each run, for someone who has been away. */
export function Recaps() {
  const t = useText(text);
  const { data: runs = [] } = useQuery(useTRPC().overview.recaps.queryOptions());
  return (
    runs.length > 0 && (
      <Section title={t('title')}>
        <List>
          {runs.map((run) => (
            <Recap key={run.id} run={run} />
          ))}
        </List>
      </Section>
    )
  );
}
