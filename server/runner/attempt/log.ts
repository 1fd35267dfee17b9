import type { LogContent } from '../../model/protocol/log';
import { Mask } from '../../system/mask';

const ENTRY_CHARACTERS = 32_000;
const CHUNK_CHARACTERS = 2_000_000;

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
    kind: 'output',
    text,
  }));
}

/** The lines of an attempt's log that the server has not confirmed yet. */
export class AttemptLog {
  private readonly unsent: string[] = [];
  private offset = 0;
  onWrite: () => void = () => undefined;

  constructor(readonly mask = new Mask()) {}

  /** Masked before it is cut, which could leave half a secret. */
  write(content: LogContent): void {
    for (const part of fitted({ ...this.mask.deep(content), kind: content.kind } as LogContent)) {
      this.unsent.push(`${JSON.stringify({ at: Date.now(), ...part })}\n`);
    }
    this.onWrite();
  }

  note(text: string, failed?: boolean): void {
    this.write({ kind: 'harness', text, failed });
  }

  /** The next chunk, whether it is the last for now, and how to drop it once the server has it. */
  peek(): { offset: number; lines: string; isAll: boolean; confirm: () => void } {
    let count = 0;
    let lines = '';
    while (count < this.unsent.length && lines.length < CHUNK_CHARACTERS) {
      lines += this.unsent[count++];
    }
    const confirm = (): void => {
      this.unsent.splice(0, count);
      this.offset += Buffer.byteLength(lines);
    };
    return { offset: this.offset, lines, isAll: count === this.unsent.length, confirm };
  }
}
