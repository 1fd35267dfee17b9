import type { LogEntry } from '@/server/model/protocol/log';
import { type Row, outputRows, toolRow, withoutColors, withoutOverwrites } from './rows';

const LONGEST_JOINED_LINE = 4000;
const READS_AS_FAILURE =
  /^[ \t]{0,80}(?:not ok\b|FAIL(?:ED)?\b|[✖✗×] |npm (?:ERR!|error)|\w{0,80}Error\b.{0,300}:|error\b.{0,300}:)|\berror TS\d+/m;
/** Far quicker to look for, and part of whatever reads as a failure. */
const MAY_FAIL = /not ok|FAIL|[✖✗×]|ERR!|rror/;

/**
 * The rows from `start` that one entry made. `output` is cut into rows only once one of them is
 * shown.
 */
interface Part {
  start: number;
  output?: string;
  rows?: Row[];
  plain?: string;
  expected?: boolean;
  /** The last search, so that only new parts are read as the log grows. */
  found?: { wanted: string; rows: number[] };
}

function countLines(text: string): number {
  let count = 1;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

function textOf(row: Row | undefined): string {
  if (row?.kind !== 'tool') return row && 'text' in row ? row.text : '';
  return [row.name, row.input, withoutColors(row.result ?? '')].filter(Boolean).join('\n');
}

/** What search and download see. */
const plainOf = (part: Part): string =>
  (part.plain ??=
    part.output === undefined
      ? textOf(part.rows?.[0])
      : withoutColors(withoutOverwrites(part.output)));

function matchesIn(part: Part, wanted: string): number[] {
  if (part.found?.wanted === wanted) return part.found.rows;
  const text = plainOf(part).toLowerCase();
  const lines = part.output !== undefined && text.includes(wanted) ? text.split('\n') : [text];
  const rows = lines.flatMap((line, index) => (line.includes(wanted) ? part.start + index : []));
  part.found = { wanted, rows };
  return rows;
}

function rowsOf({ output = '', expected }: Part, before: Part | undefined): Row[] {
  if (!expected) return outputRows(output, before?.output);
  const lines = withoutColors(withoutOverwrites(output)).split('\n');
  return lines.map((text) => ({ kind: 'expected', text }));
}

/**
 * A growing log as numbered rows. A tool's result joins the row of its call, so a row keeps its
 * number.
 */
export class Transcript {
  length = 0;
  private readonly parts: Part[] = [];
  private readonly calls = new Map<string, Part>();
  private entriesRead = 0;
  private failure = Infinity;
  /** Output arrives in chunks, which may end in the middle of a line. */
  private unfinished = '';

  get firstFailure(): number | undefined {
    return this.failure < this.length ? this.failure : undefined;
  }

  /** Takes in the entries that it has not seen yet. */
  catchUp(entries: LogEntry[]): this {
    for (const entry of entries.slice(this.entriesRead)) {
      if (entry.kind === 'output') this.addOutput(entry);
      else this.addWhole(entry);
    }
    this.entriesRead = entries.length;
    return this;
  }

  at(index: number): Row | undefined {
    let low = 0;
    let high = this.parts.length - 1;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.parts[middle]?.start ?? 0) <= index) low = middle;
      else high = middle - 1;
    }
    const part = this.parts[low];
    return part && (part.rows ??= rowsOf(part, this.parts[low - 1]))[index - part.start];
  }

  /** The rows that hold these words, in any case. */
  search(words: string): number[] {
    const wanted = words.toLowerCase();
    return wanted ? this.parts.flatMap((part) => matchesIn(part, wanted)) : [];
  }

  toString(): string {
    return this.parts.map((part) => `${plainOf(part)}\n`).join('');
  }

  private addOutput({ text: chunk, expected }: Extract<LogEntry, { kind: 'output' }>): void {
    const text = this.unfinished + chunk;
    if (this.unfinished) this.dropLastLine();
    const tail = text.slice(text.lastIndexOf('\n') + 1);
    this.unfinished = tail.length > LONGEST_JOINED_LINE ? '' : tail;
    const output = text.endsWith('\n') ? text.slice(0, -1) : text;
    const part = { start: this.length, output, expected };
    this.parts.push(part);
    this.length += countLines(part.output);
    const failsAt =
      !expected && this.failure === Infinity && MAY_FAIL.test(text)
        ? plainOf(part).search(READS_AS_FAILURE)
        : -1;
    if (failsAt >= 0) this.failure = part.start + countLines(plainOf(part).slice(0, failsAt)) - 1;
  }

  private dropLastLine(): void {
    const { start = 0, output = '', expected } = this.parts.pop() ?? {};
    if (output.includes('\n')) {
      this.parts.push({ start, expected, output: output.slice(0, output.lastIndexOf('\n')) });
    }
    if (this.failure === --this.length) this.failure = Infinity;
  }

  private addWhole(entry: Exclude<LogEntry, { kind: 'output' }>): void {
    this.unfinished = '';
    const failed = 'failed' in entry && entry.failed === true;
    const part =
      entry.kind === 'toolResult' ? this.calls.get(entry.id) : ({ start: this.length++ } as Part);
    if (!part) return;
    if (failed) this.failure = Math.min(this.failure, part.start);
    if (entry.kind === 'toolResult') {
      return void Object.assign(part, {
        rows: [{ ...part.rows?.[0], result: entry.text, failed }],
        plain: undefined,
        found: undefined,
      });
    }
    part.rows = [
      entry.kind === 'tool'
        ? toolRow(entry.name, entry.input)
        : { kind: 'expected' in entry ? 'expected' : entry.kind, text: entry.text, failed },
    ];
    this.parts.push(part);
    if (entry.kind === 'tool') this.calls.set(entry.id, part);
  }
}
