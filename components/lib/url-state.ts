import { useSearchParams } from 'next/navigation';

/** Changes the address without asking the server for the page again. */
export function setSearch(changes: Record<string, string | undefined>): void {
  const url = new URL(location.href);
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined) url.searchParams.delete(key);
    else url.searchParams.set(key, value);
  }
  history.replaceState(null, '', url);
}

/** State that lives in the address, so that whatever is on screen can be linked to. */
export function useUrlState(
  key: string,
): [string | undefined, (value: string | undefined) => void] {
  return [useSearchParams().get(key) ?? undefined, (value) => setSearch({ [key]: value })];
}
