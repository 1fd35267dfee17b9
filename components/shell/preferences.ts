import type { Locale } from '@/server/text/message';

export interface Preferences {
  locale: Locale;
  theme: 'system' | 'light' | 'dark';
}

const YEAR_SECONDS = 365 * 86_400;

/** They are cookies, so that the first paint is already in the right theme and language. */
export function readPreferences(
  cookies: { get(name: string): { value: string } | undefined },
  acceptLanguage: string | null,
): Preferences {
  const theme = cookies.get('harness-theme')?.value;
  const language = cookies.get('harness-locale')?.value ?? acceptLanguage ?? '';
  return {
    locale: language.startsWith('zh') ? 'zh' : 'en',
    theme: theme === 'light' || theme === 'dark' ? theme : 'system',
  };
}

export function storePreference<Key extends keyof Preferences>(
  key: Key,
  value: Preferences[Key],
): void {
  document.cookie = `harness-${key}=${value}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}
