import { useMemo } from 'react';
import type { Locale } from '@/server/text/message';
import { formatDollars } from '@/server/text/money';
import { useLanguage } from './text';

const UNITS = { en: ['d', 'h', 'm', 's'], zh: ['天', '小时', '分', '秒'] };

/** The two largest units: `1h 5m`. */
function formatDuration(milliseconds: number, locale: Locale): string {
  const seconds = Math.max(0, Math.round(milliseconds / 1000));
  const amounts = [
    Math.floor(seconds / 86_400),
    Math.floor(seconds / 3600) % 24,
    Math.floor(seconds / 60) % 60,
    seconds % 60,
  ];
  const first = amounts.findIndex(Boolean);
  if (first === -1) return `<1${UNITS[locale][3]}`;
  return amounts
    .flatMap((amount, index) =>
      amount > 0 && index <= first + 1 ? [`${amount}${UNITS[locale][index]}`] : [],
    )
    .join(locale === 'zh' ? '' : ' ');
}

const CLOCK = { hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' } as const;

/** The time of day, with its date unless that is today's. */
function momentFormat(locale: Locale): (at: number) => string {
  const today = new Intl.DateTimeFormat(locale, CLOCK);
  const dated = new Intl.DateTimeFormat(locale, { month: 'short', day: 'numeric', ...CLOCK });
  return (at) =>
    (new Date(at).toDateString() === new Date().toDateString() ? today : dated).format(at);
}

export const shortCommit = (commit: string): string => commit.slice(0, 7);

export function useFormat() {
  const locale = useLanguage();
  return useMemo(
    () => ({
      duration: (milliseconds: number) => formatDuration(milliseconds, locale),
      compact: new Intl.NumberFormat(locale, { notation: 'compact', maximumFractionDigits: 1 })
        .format,
      dollars: formatDollars,
      dateTime: new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short' }).format,
      moment: momentFormat(locale),
    }),
    [locale],
  );
}

/** What was typed one a line. */
export const linesOf = (typed: string): string[] =>
  typed
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
