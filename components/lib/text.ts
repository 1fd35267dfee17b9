import { createTranslator, useLocale } from 'next-intl';
import { useCallback, useMemo } from 'react';
import type { Locale, Message } from '@/server/text/message';
import { personName } from '@/server/text/person-name';

export type Translate<Key> = (key: Key, values?: Record<string, string | number>) => string;

/** A component's words, in ICU syntax: `{count, plural, one {# story} other {# stories}}`. */
export const defineText = <Key extends string>(text: Record<Key, Message>): Record<Key, Message> =>
  text;

export const useLanguage = (): Locale => useLocale() as Locale;

/** The values that name a person. */
const PEOPLE = ['by', 'author', 'inviter'];

function withNamesIn(locale: Locale, values: Record<string, string | number>) {
  const names = PEOPLE.filter((key) => key in values).map((key) => [
    key,
    personName(String(values[key]))[locale],
  ]);
  return { ...values, ...Object.fromEntries(names) };
}

export function useText<Key extends string>(text: Record<Key, Message>): Translate<Key> {
  const locale = useLanguage();
  return useMemo(() => {
    const messages = Object.fromEntries(
      Object.entries<Message>(text).map(([key, message]) => [key, message[locale]]),
    );
    const translate = createTranslator({ locale, messages }) as Translate<Key>;
    return (key, values) => translate(key, values && withNamesIn(locale, values));
  }, [locale, text]);
}

/** Shows a message in the reader's language. */
export function useMessage(): (message: Message) => string {
  const locale = useLanguage();
  return useCallback((message) => message[locale], [locale]);
}
