import type { LogContent } from '../../model/protocol/log';
import { Mask } from '../../system/mask';
import { TOO_DEEP, isNestedTooDeeply } from '../../text/nesting';

const ENTRY_CHARACTERS = 32_000;
const CHUNK_CHARACTERS = 2_000_000;
/** More than the server keeps of a log, which also drops the middle. */
const UNSENT_CHARACTERS = 24_000_000;

const shorten = (text: string): string =>
  text.length > ENTRY_CHARACTERS
    ? `${text.slice(0, ENTRY_CHARACTERS / 2)}\n… (cut) …\n${text.slice(-ENTRY_CHARACTERS / 2)}`
    : text;

function fitted(content: LogContent): LogContent[] {
  if (content.kind === 'tool') {
    const input = JSON.stringify(content.input) ?? '';
    return [input.length > ENTRY_CHARACTERS ? { ...content, input: shorten(input) } : content];
  }
  if (content.kind !== 'output') return [{ ...content, text: shorten(content.text) }];
  return (content.text.match(new RegExp(`[^]{1,${ENTRY_CHARACTERS}}`, 'gu')) ?? []).map((text) => ({
    ...content,
    text,
  }));
}

function asExpected(content: LogContent): LogContent {
  if (content.kind === 'output') return { ...content, expected: true };
  return content.kind === 'harness' ? { ...content, failed: undefined, expected: true } : content;
}

const DROPPED = '… a part of this log was dropped, as the server could not take it in time …';

const lineOf = (content: LogContent): string =>
  `${JSON.stringify({ at: Date.now(), ...content })}\n`;

/** How many lines from the start it takes to reach that many characters. */
function linesWithin(lines: string[], characters: number): number {
  let count = 0;
  for (let length = 0; count < lines.length && length < characters; count++) {
    length += lines[count]?.length ?? 0;
  }
  return count;
}

/** The lines of an attempt's log that the server has not confirmed yet. */
export class AttemptLog {
  private readonly unsent: string[] = [];
  private unsentCharacters = 0;
  private offset = 0;
  private isFailureExpected = false;
  onWrite: () => void = () => undefined;

  constructor(readonly mask = new Mask()) {}

  /** Masked before it is cut, which could leave half a secret. */
  write(content: LogContent): void {
    const shallow = isNestedTooDeeply(content) ? { ...content, input: TOO_DEEP.en } : content;
    for (const part of fitted({ ...this.mask.deep(shallow), kind: content.kind } as LogContent)) {
      const line = lineOf(this.isFailureExpected ? asExpected(part) : part);
      this.unsent.push(line);
      this.unsentCharacters += line.length;
    }
    if (this.unsentCharacters > UNSENT_CHARACTERS) this.dropMiddle();
    this.onWrite();
  }

  /** The first chunk stays as it is, since it may be on its way to the server. */
  private dropMiddle(): void {
    const start = linesWithin(this.unsent, CHUNK_CHARACTERS);
    const end = this.unsent.length - linesWithin(this.unsent.toReversed(), UNSENT_CHARACTERS / 2);
    this.unsent.splice(start, end - start, lineOf({ kind: 'harness', text: DROPPED }));
    this.unsentCharacters = this.unsent.reduce((sum, line) => sum + line.length, 0);
  }

  note(text: string, failed?: boolean): void {
    this.write({ kind: 'harness', text, failed });
  }

  /** What is written during `work` does not read as an error. */
  async expectingFailure<T>(work: () => Promise<T>): Promise<T> {
    this.isFailureExpected = true;
    try {
      return await work();
    } finally {
      this.isFailureExpected = false;
    }
  }

  /** The next chunk, whether it is the last for now, and how to drop it once the server has it. */
  peek(): { offset: number; lines: string; isAll: boolean; confirm: () => void } {
    const count = linesWithin(this.unsent, CHUNK_CHARACTERS);
    const lines = this.unsent.slice(0, count).join('');
    const confirm = (): void => {
      this.unsent.splice(0, count);
      this.unsentCharacters -= lines.length;
      this.offset += Buffer.byteLength(lines);
    };
    return { offset: this.offset, lines, isAll: count === this.unsent.length, confirm };
  }
}
