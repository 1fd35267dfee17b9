import { useSyncExternalStore } from 'react';

function subscribe(onChange: () => void): () => void {
  addEventListener('storage', onChange);
  return () => removeEventListener('storage', onChange);
}

/** Text that this browser keeps, and that all of its tabs share. */
export function useStored(key: string): [string | undefined, (value: string) => void] {
  const value = useSyncExternalStore(
    subscribe,
    () => localStorage.getItem(key) ?? undefined,
    () => undefined,
  );
  function store(next: string): void {
    localStorage.setItem(key, next);
    // The browser tells only the other tabs.
    dispatchEvent(new StorageEvent('storage'));
  }
  return [value, store];
}
