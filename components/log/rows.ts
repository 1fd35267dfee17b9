import Anser from 'anser';
import { subjectOfCall, toolName } from '@/server/model/protocol/log';

export interface Span {
  text: string;
  /** One of Anser's class names, such as `ansi-bright-red`. */
  color?: string;
  decorations: string[];
}

/** One numbered line of a log. */
export type Row =
  | { kind: 'output'; spans: Span[] }
  /** A line of an experiment in which the tests are meant to fail. */
  | { kind: 'expected'; text: string }
  | { kind: 'harness' | 'text'; text: string; failed: boolean }
  | {
      kind: 'tool';
      name: string;
      summary: string;
      input: string;
      result?: string;
      failed: boolean;
    };

export const toSpans = (text: string): Span[] =>
  Anser.ansiToJson(text, { use_classes: true, remove_empty: true }).map(
    ({ content, fg, decorations }) => ({
      text: content,
      color: fg ?? undefined,
      decorations,
    }),
  );

export const withoutColors = (text: string): string =>
  text.includes('\u001b')
    ? toSpans(text)
        .map((span) => span.text)
        .join('')
    : text;

/** A carriage return redraws its line, as a progress bar does. */
export const withoutOverwrites = (text: string): string =>
  text.includes('\r')
    ? text
        .split('\n')
        .map((line) => line.split('\r').findLast(Boolean) ?? '')
        .join('\n')
    : text;

/** `before` is the output that came just before, whose last colour may still hold. */
export function outputRows(text: string, before = ''): Row[] {
  // eslint-disable-next-line no-control-regex -- colours are escape sequences
  const colors = before.match(/\u001b\[[\d;]*m/g) ?? [];
  const held = colors.slice(-4).join('');
  const lines: Span[][] = [[]];
  for (const span of toSpans(held + withoutOverwrites(text))) {
    span.text
      .split('\n')
      .forEach((part, index) =>
        index === 0
          ? lines.at(-1)?.push({ ...span, text: part })
          : lines.push([{ ...span, text: part }]),
      );
  }
  return lines.map((spans) => ({ kind: 'output', spans }));
}

export function toolRow(name: string, input: unknown): Row {
  const fields = input !== null && typeof input === 'object' ? Object.entries(input) : [];
  // An input that was too long has been cut to one string.
  const written =
    typeof input === 'string'
      ? input
      : fields
          .map(
            ([key, value]) =>
              `${key}: ${typeof value === 'string' ? value : JSON.stringify(value, null, 2)}`,
          )
          .join('\n');
  return {
    kind: 'tool',
    name: toolName(name),
    summary: subjectOfCall(input) ?? written.slice(0, 200),
    input: written,
    failed: false,
  };
}
