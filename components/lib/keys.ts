import { type KeyboardEvent as ReactKeyboardEvent, useEffect, useEffectEvent } from 'react';

const TAKES_KEYS =
  'input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable], [role=dialog], [role=menu]';

/** A plain key, such as `j` or `A`, anywhere on the page except where the reader is typing. */
export function useKey(key: string, action: () => void, enabled = true): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const isTyping = event.target instanceof Element && event.target.closest(TAKES_KEYS);
    if (
      event.key !== key ||
      event.defaultPrevented ||
      event.metaKey ||
      event.ctrlKey ||
      event.altKey ||
      isTyping
    ) {
      return;
    }
    event.preventDefault();
    action();
  });
  useEffect(() => {
    if (!enabled) return;
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, [enabled]);
}

export function submitOnModEnter(event: ReactKeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key === 'Enter' && (event.metaKey || event.ctrlKey)) {
    event.currentTarget.form?.querySelector<HTMLButtonElement>('[type=submit]')?.click();
  }
}
