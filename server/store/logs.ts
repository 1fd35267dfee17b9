import fs from 'node:fs';
import path from 'node:path';
import type { LogEntry } from '../model/protocol/log';
import { ifMissing, removeAll } from '../system/files';

/** Larger than any one entry, which the runner cuts to size. */
const PAGE_BYTES = 1024 * 1024;

/** Holds a tool's call and its result. */
const TAIL_BYTES = 128 * 1024;

const PART_BYTES = 4 * 1024 * 1024;
const HEAD_PARTS = 2;
const TAIL_PARTS = 3;

/**
 * A folder of JSON Lines for each attempt, addressed by byte offset. Each part is named by the
 * offset at which it starts; past the cap, the middle ones go.
 * Reads and writes are synchronous: there are hundreds of small ones a second, and a trip through
 * the thread pool costs more than they do.
 */
export class Logs {
  constructor(
    private readonly folder: string,
    private readonly partBytes = PART_BYTES,
  ) {}

  folderOf(attemptId: string): string {
    return path.join(this.folder, attemptId);
  }

  private fileOf(attemptId: string, start: number): string {
    return path.join(this.folderOf(attemptId), `${start}.jsonl`);
  }

  private startsOf(attemptId: string): number[] {
    return namesIn(this.folderOf(attemptId))
      .map((name) => Number.parseInt(name))
      .filter(Number.isInteger)
      .sort((a, b) => a - b);
  }

  /** Writing the same lines at the same offset again changes nothing. */
  write(attemptId: string, offset: number, lines: string): void {
    if (lines === '') return;
    const starts = this.startsOf(attemptId);
    const latest = starts.findLast((start) => start <= offset);
    const start = latest !== undefined && offset - latest < this.partBytes ? latest : offset;
    if (start !== latest) {
      fs.mkdirSync(this.folderOf(attemptId), { recursive: true });
      for (const dropped of [...starts, start].slice(HEAD_PARTS, -TAIL_PARTS)) {
        fs.rmSync(this.fileOf(attemptId, dropped), { force: true });
      }
    }
    const file = fs.openSync(
      this.fileOf(attemptId, start),
      fs.constants.O_WRONLY | fs.constants.O_CREAT,
    );
    try {
      const bytesWritten = fs.writeSync(file, lines, offset - start, 'utf8');
      // The runner sends them again, where a short write would leave a hole for good.
      if (bytesWritten < Buffer.byteLength(lines)) {
        throw new Error('The log does not fit on the disk');
      }
    } finally {
      fs.closeSync(file);
    }
  }

  /** The next whole entries from `offset`, and where they end. */
  read(attemptId: string, offset: number): { entries: LogEntry[]; end: number } {
    const starts = this.startsOf(attemptId);
    const start = starts.findLast((each) => each <= offset) ?? 0;
    const whole = readLines(this.fileOf(attemptId, start), offset - start);
    const next = starts.find((each) => each > offset);
    if (whole.length > 0 || next === undefined) {
      return {
        entries: whole.toString().split('\n').slice(0, -1).map(parseEntry),
        end: offset + whole.length,
      };
    }
    const after = this.read(attemptId, next);
    const text = `… ${(next - offset).toLocaleString('en')} bytes of this log were dropped, to keep its start and its end …`;
    return {
      entries: [
        { at: after.entries[0]?.at ?? Date.now(), kind: 'harness', text },
        ...after.entries,
      ],
      end: after.end,
    };
  }

  /** The last few entries. */
  tail(attemptId: string): LogEntry[] {
    const file = this.fileOf(attemptId, this.startsOf(attemptId).at(-1) ?? 0);
    const size = fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    const from = Math.max(0, size - TAIL_BYTES);
    const lines = readLines(file, from).toString().split('\n');
    // Unless it is the file's first, the first line is read from its middle.
    return lines.slice(from > 0 ? 1 : 0, -1).map(parseEntry);
  }

  remove(attemptId: string): Promise<void> {
    return removeAll(this.folderOf(attemptId));
  }

  /** The attempts that have a log. */
  list(): string[] {
    return namesIn(this.folder);
  }
}

/** A crash or a failing disk can garble a line, and the others must stay readable. */
function parseEntry(line: string): LogEntry {
  try {
    const entry = JSON.parse(line) as LogEntry;
    if (Number.isFinite(new Date(entry.at).getTime()) && entry.kind) return entry;
  } catch {
    // It is shown as damaged, like one that is JSON and no entry.
  }
  return { at: 0, kind: 'harness', text: '… a damaged line of this log is left out …' };
}

function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch (error) {
    return ifMissing(error as NodeJS.ErrnoException) ?? [];
  }
}

function readLines(name: string, position: number): Buffer {
  const length = Math.min(
    PAGE_BYTES,
    (fs.statSync(name, { throwIfNoEntry: false })?.size ?? 0) - position,
  );
  if (length <= 0) return Buffer.alloc(0);
  const file = fs.openSync(name, 'r');
  const buffer = Buffer.allocUnsafe(length);
  try {
    const bytesRead = fs.readSync(file, buffer, 0, length, position);
    return buffer.subarray(0, buffer.subarray(0, bytesRead).lastIndexOf('\n') + 1);
  } finally {
    fs.closeSync(file);
  }
}
