import type { BacklogSource } from '@/server/model/run/backlog';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import type { Outputs } from '../lib/trpc';
import { Link } from '../ui/link';

const text = defineText({
  from: say('Noted in', '来自'),
  taken: say('Taken up by', '处理于'),
});

function Source({ source: { runId, runTitle, story, text: wording } }: { source: BacklogSource }) {
  return (
    <Link
      className="max-w-full truncate underline"
      title={wording}
      href={story ? routes.step(runId, story.path) : routes.run(runId)}
    >
      {story ? `${runTitle} › ${story.title}` : runTitle}
    </Link>
  );
}

interface BacklogRowProps {
  entry: Outputs['backlog']['list'][number];
  isChosen: boolean;
  /** Without it, the entry cannot be chosen. */
  onChoose?: (isChosen: boolean) => void;
}

export function BacklogRow({ entry, isChosen, onChoose }: BacklogRowProps) {
  const t = useText(text);
  const places = new Map(entry.sources.map((each) => [`${each.runId} ${each.story?.id}`, each]));
  return (
    <li className="flex flex-col gap-1.5 px-4 py-3">
      <label className="flex items-start gap-3">
        {onChoose && (
          <input
            type="checkbox"
            className="mt-0.5 size-4 shrink-0 accent-accent"
            checked={isChosen}
            onChange={({ target }) => onChoose(target.checked)}
          />
        )}
        <span className="min-w-0 wrap-anywhere whitespace-pre-wrap">{entry.text}</span>
      </label>
      <div
        className={`flex flex-wrap gap-x-2 gap-y-1 text-xs text-muted ${onChoose ? 'pl-7' : ''}`}
      >
        {t('from')}
        {[...places].map(([key, source]) => (
          <Source key={key} source={source} />
        ))}
        {entry.run && (
          <>
            <span>· {t('taken')}</span>
            <Link className="max-w-full truncate underline" href={routes.run(entry.run.id)}>
              {entry.run.title}
            </Link>
          </>
        )}
      </div>
    </li>
  );
}
