import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import type { Outputs } from '../lib/trpc';
import { Link } from '../ui/link';
import { Ring, totalOf } from '../ui/ring';
import { StatusBadge, runStatus } from '../ui/status';
import { Ago } from '../ui/time';

const text = defineText({ noRuns: say('No runs yet', '还没有运行') });

export function ProjectList({ projects }: { projects: Outputs['projects']['list'] }) {
  const t = useText(text);
  return (
    <ul className="grid gap-3 sm:grid-cols-2">
      {projects.map(({ id, name, latestRun: run }) => (
        <li
          key={id}
          className="relative flex min-w-0 items-center gap-4 rounded-lg border p-4 hover:border-line-strong hover:bg-subtle"
        >
          <Ring size={56} counts={run?.counts ?? {}}>
            {run && totalOf(run.counts) > 0 && (
              <span className="text-[11px] font-medium tabular-nums">
                {run.counts.done ?? 0}/{totalOf(run.counts)}
              </span>
            )}
          </Ring>
          <div className="flex min-w-0 flex-1 flex-col items-start gap-0.5">
            <Link
              href={routes.project(id)}
              className="max-w-full truncate text-base font-medium after:absolute after:inset-0"
            >
              {name}
            </Link>
            {run ? (
              <>
                <Link
                  href={routes.run(run.id)}
                  className="relative max-w-full truncate text-muted hover:text-ink hover:underline"
                >
                  {run.title}
                </Link>
                <p className="mt-1 flex items-center gap-2 text-xs text-muted">
                  <StatusBadge status={runStatus(run.status)} />
                  <Ago at={run.endedAt ?? run.createdAt} />
                </p>
              </>
            ) : (
              <p className="text-muted">{t('noRuns')}</p>
            )}
          </div>
        </li>
      ))}
    </ul>
  );
}
