import { clipped } from '../../text/sentence';

export const LONGEST_TITLE = 200;

/** Any text as the title of a run. */
export const asTitle = (text: string): string =>
  clipped(text.replaceAll('\0', '').replace(/\s+/g, ' ').trim(), LONGEST_TITLE);
