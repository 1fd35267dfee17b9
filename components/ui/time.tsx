import { useFormatter, useNow } from 'next-intl';
import { say } from '@/server/text/message';
import { useFormat } from '../lib/format';
import { defineText, useText } from '../lib/text';

const text = defineText({ now: say('just now', '刚刚') });
const MINUTE = 60_000;

export function Ago({ at, className }: { at: number; className?: string }) {
  const t = useText(text);
  const format = useFormat();
  const formatter = useFormatter();
  const now = useNow({ updateInterval: MINUTE / 2 });
  return (
    <time dateTime={new Date(at).toISOString()} title={format.dateTime(at)} className={className}>
      {now.getTime() - at < MINUTE ? t('now') : formatter.relativeTime(at, now)}
    </time>
  );
}

/** Counts up until it has an end. */
export function Elapsed({ from, to }: { from: number; to?: number }) {
  const now = useNow({ updateInterval: to === undefined ? 1000 : undefined });
  return <span className="tabular-nums">{useFormat().duration((to ?? now.getTime()) - from)}</span>;
}
