import { createTranslator, useLocale } from 'next-intl';
import { useCallback, useMemo } from 'react';
import type { Locale, Message } from '@/server/text/message';

export type Translate<Key> = (key: Key, values?: Record<string, string | number>) => string;

/** A component's words, in ICU syntax: `{count, plural, one {# story} other {# stories}}`. */
export const defineText = <Key extends string>(text: Record<Key, Message>): Record<Key, Message> =>
  text;

export const useLanguage = (): Locale => useLocale() as Locale;

export function useText<Key extends string>(text: Record<Key, Message>): Translate<Key> {
  const locale = useLanguage();
  return useMemo(() => {
    const messages = Object.fromEntries(
      Object.entries<Message>(text).map(([key, message]) => [key, message[locale]]),
    );
    return createTranslator({ locale, messages }) as Translate<Key>;
  }, [locale, text]);
}

/** Shows a message in the reader's language. */
export function useMessage(): (message: Message) => string {
  const locale = useLanguage();
  return useCallback((message) => message[locale], [locale]);
}
