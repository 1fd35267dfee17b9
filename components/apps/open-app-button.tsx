import { useQuery } from '@tanstack/react-query';
import { AppWindow } from 'lucide-react';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { type Run, type StepDetail, useTRPC } from '../lib/trpc';
import { Button } from '../ui/button';

const text = defineText({ open: say('Open the app', '打开应用') });

/** For what has landed or, with `path`, for one story. A run with no preview has none. */
export function OpenAppButton({ run: { id: runId }, path }: { run: Run; path?: string }) {
  const t = useText(text);
  const possible = useQuery(useTRPC().apps.possible.queryOptions({ runId })).data;
  if (!possible) return null;
  const query = path ? `?${new URLSearchParams({ story: path })}` : '';
  return (
    <Button asChild>
      <a href={`${routes.run(runId)}/app${query}`} target="_blank" rel="noreferrer">
        <AppWindow />
        {t('open')}
      </a>
    </Button>
  );
}

export const OpenStoryAppButton = ({ run, step: { story } }: { run: Run; step: StepDetail }) =>
  story && story.status !== 'skipped' && <OpenAppButton run={run} path={story.path} />;
