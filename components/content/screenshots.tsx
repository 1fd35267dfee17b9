import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { lastSegment } from '@/server/model/run/step-path';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { IconButton } from '../ui/button';
import { Dialog } from '../ui/dialog';

const text = defineText({
  previous: say('Previous screenshot', '上一张截图'),
  next: say('Next screenshot', '下一张截图'),
});

export interface Shot {
  id: number;
  name: string;
  /** Says whose it is, before its name. */
  label?: string;
}

const captionOf = ({ name, label }: Shot): string =>
  label ? `${label} · ${lastSegment(name)}` : lastSegment(name);

/** `whole` stacks them uncropped. */
export function Screenshots({
  runId,
  shots,
  whole,
}: {
  runId: string;
  shots: Shot[];
  whole?: boolean;
}) {
  const t = useText(text);
  const [index, setIndex] = useState<number>();
  const shown = index === undefined ? undefined : shots[index];
  const move = (by: number): void =>
    setIndex((now = 0) => (now + by + shots.length) % shots.length);
  return (
    <>
      <ul className={cn('grid gap-3', !whole && 'grid-cols-[repeat(auto-fill,minmax(14rem,1fr))]')}>
        {shots.map((shot, position) => (
          <li key={shot.id} className="min-w-0">
            <button
              type="button"
              onClick={() => setIndex(position)}
              className="block w-full cursor-zoom-in overflow-hidden rounded-lg border text-left hover:border-line-strong"
            >
              <img
                src={routes.file(runId, shot.id)}
                alt=""
                loading="lazy"
                className={cn('w-full bg-subtle', !whole && 'aspect-4/3 object-cover object-top')}
              />
              <span className="block truncate border-t px-2.5 py-1.5 text-xs text-muted">
                {captionOf(shot)}
              </span>
            </button>
          </li>
        ))}
      </ul>
      {shown && (
        <Dialog
          open
          onOpenChange={() => setIndex(undefined)}
          title={captionOf(shown)}
          className="top-[4dvh] max-h-[92dvh] max-w-6xl"
          onKeyDown={({ key }) =>
            key === 'ArrowLeft' ? move(-1) : key === 'ArrowRight' && move(1)
          }
        >
          <div tabIndex={0} className="min-h-0 overflow-auto rounded-md border">
            <img src={routes.file(runId, shown.id)} alt={captionOf(shown)} className="mx-auto" />
          </div>
          <div className="flex items-center justify-center gap-3 text-muted tabular-nums">
            <IconButton label={t('previous')} onClick={() => move(-1)}>
              <ChevronLeft />
            </IconButton>
            {(index ?? 0) + 1} / {shots.length}
            <IconButton label={t('next')} onClick={() => move(1)}>
              <ChevronRight />
            </IconButton>
          </div>
        </Dialog>
      )}
    </>
  );
}
