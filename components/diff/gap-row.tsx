import { ArrowDownToLine, ArrowUpToLine, UnfoldVertical } from 'lucide-react';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import type { Gap, Opened } from './context';

const text = defineText({
  above: say('Show more lines above', '向上展开'),
  below: say('Show more lines below', '向下展开'),
  all: say(
    'Show {count, plural, one {# unchanged line} other {# unchanged lines}}',
    '显示 {count} 行未改动的内容',
  ),
  rest: say('Show the rest of the file', '显示文件的其余部分'),
});

const STEP = 20;
const BUTTON =
  'flex h-7 shrink-0 items-center gap-2 px-3 -outline-offset-2 hover:bg-accent/10 [&_svg]:size-3.5!';

export function GapRow({ gap, onOpen }: { gap: Gap; onOpen(more: Partial<Opened>): void }) {
  const t = useText(text);
  const count = gap.to - gap.from + 1;
  const arrow = (label: string, Icon: typeof ArrowUpToLine, more: Partial<Opened>) => (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={BUTTON}
      onClick={() => onOpen(more)}
    >
      <Icon />
    </button>
  );
  return (
    <div className="flex items-center bg-accent-soft/60 text-xs text-accent">
      {count > STEP && gap.place !== 'start' && arrow(t('below'), ArrowDownToLine, { top: STEP })}
      {count > STEP && gap.place !== 'end' && arrow(t('above'), ArrowUpToLine, { bottom: STEP })}
      <button type="button" className={BUTTON} onClick={() => onOpen({ top: Infinity })}>
        {count <= STEP && <UnfoldVertical />}
        {Number.isFinite(count) ? t('all', { count }) : t('rest')}
      </button>
      <span className="truncate pr-3 font-mono text-muted">{gap.heading}</span>
    </div>
  );
}
