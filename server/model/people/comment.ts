import { isWithin, parentPath } from '../run/step-path';
import type { Anchor } from './anchor';

export const MAX_COMMENT_LENGTH = 20_000;

interface Remark {
  id: number;
  author: string;
  text: string;
  at: number;
}

/** A comment on something that a step made, with its replies. */
export interface Thread {
  id: number;
  path: string;
  anchor: Anchor;
  quote: string;
  resolved: boolean;
  /** An agent has had it, and nobody has added to it since. */
  sent: boolean;
  remarks: Remark[];
}

/** A story's gate takes that story's open comments; a gate of the run takes them all. */
export const goesWithRejection = ({ path, resolved, sent }: Thread, gate: string): boolean =>
  !resolved && !sent && isWithin(path, parentPath(gate));

export function placeOf(anchor: Anchor): string {
  if (anchor.kind === 'story') return anchor.file;
  if (anchor.kind === 'text') return [anchor.file, anchor.heading].filter(Boolean).join(' › ');
  return `${anchor.file}:${anchor.from === anchor.to ? anchor.from : `${anchor.from}-${anchor.to}`}`;
}

function describeThread({ path, anchor, quote, remarks }: Thread): string {
  const side = anchor.kind === 'lines' && anchor.side === 'before' ? ', removed lines' : '';
  const repeat =
    anchor.kind === 'text' && anchor.occurrence ? `, occurrence ${anchor.occurrence + 1}` : '';
  const quoted = quote ? [quote.replace(/^/gm, '> ')] : [];
  return [
    `Comment on ${placeOf(anchor)} (${path}${side}${repeat}):`,
    ...quoted,
    ...remarks.map(({ author, text }) => `${author}: ${text}`),
  ].join('\n\n');
}

export const feedbackWith = (text: string, threads: Thread[]): string =>
  [text, ...threads.map(describeThread)].filter(Boolean).join('\n\n---\n\n');
