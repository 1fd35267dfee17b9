import { createTranslator, useLocale } from 'next-intl';
import { useCallback, useMemo } from 'react';
import type { Locale, Message } from '@/server/text/message';

export type Pair = readonly [en: string, zh: string];
export type Translate<Key> = (key: Key, values?: Record<string, string | number>) => string;

/** A component's words, in ICU syntax: `{count, plural, one {# story} other {# stories}}`. */
export const defineText = <Key extends string>(text: Record<Key, Pair>): Record<Key, Pair> => text;

export const useLanguage = (): Locale => useLocale() as Locale;

export function useText<Key extends string>(text: Record<Key, Pair>): Translate<Key> {
  const locale = useLanguage();
  return useMemo(() => {
    const messages = Object.fromEntries(
      Object.entries<Pair>(text).map(([key, [en, zh]]) => [key, locale === 'zh' ? zh : en]),
    );
    return createTranslator({ locale, messages }) as Translate<Key>;
  }, [locale, text]);
}

/** Shows a message from the server, or a pair, in the reader's language. */
export function useMessage(): (message: Message | Pair) => string {
  const locale = useLanguage();
  return useCallback(
    (message) => ('en' in message ? message[locale] : message[locale === 'zh' ? 1 : 0]),
    [locale],
  );
}
