import { PAGE_KEY } from '@/server/model/people/access';

/** The key of this session, as a header or a parameter. */
export function pageKey(): Record<string, string> {
  const arrived = new RegExp(`(?:^|; )${PAGE_KEY}=(\\w+)`).exec(document.cookie)?.[1];
  if (arrived) {
    localStorage.setItem(PAGE_KEY, arrived);
    document.cookie = `${PAGE_KEY}=; path=/; max-age=0`;
  }
  return { [PAGE_KEY]: localStorage.getItem(PAGE_KEY) ?? '' };
}
