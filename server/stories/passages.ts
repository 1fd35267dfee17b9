import type { Story } from '../model/definitions/story';
import { isTableRule, markdownLines } from '../text/markdown';

function kindOf(text: string, isRow: boolean, nextLine: string) {
  if (/^\s*!\[[^\]]*\]\([^)]*\)\s*$/.test(text)) return 'picture';
  if (!isRow) return 'text';
  return isTableRule(nextLine) ? 'header' : 'row';
}

/** A paragraph, a bullet, a table row, a heading or a block of code. */
export interface Passage {
  kind: 'heading' | 'text' | 'row' | 'header' | 'code' | 'picture';
  text: string;
  line: number;
  level?: number;
}

const MARKER = /^[ \t>]*(?:[-*+•]\s|\d{1,3}[.)]\s)/;

/**
 * What a quotation must share with its source: the words, numbers and signs, but not the markup,
 * spacing or case.
 */
const essence = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/^[ \t>]*(?:(?:[-*+•]|\d{1,3}[.)])\s+(?:\[.?\])?)?|\]\([^()]*\)|<br ?\/?>/gm, '')
    .replace(/[^\p{L}\p{N}<>=≤≥%$€£¥.]|(?<!\d)\.|\.(?!\d)/gu, '');

export function passagesOf(markdown: string): Passage[] {
  const passages: Passage[] = [];
  const lines = markdownLines(markdown);
  let open: Passage | undefined;
  for (const [index, { text, number: line, literal, heading }] of lines.entries()) {
    const isRow = !literal && /^\s*\|/.test(text);
    const kind = literal ? 'code' : kindOf(text, isRow, lines[index + 1]?.text ?? '');
    if (literal === 'comment' || (!literal && !/[\p{L}\p{N}]/u.test(text))) open = undefined;
    else if (heading) {
      open = void passages.push({
        kind: 'heading',
        text: heading.title,
        line,
        level: heading.level,
      });
    } else if (
      open?.kind === kind &&
      (kind === 'code' || (kind === 'text' && !MARKER.test(text)))
    ) {
      open.text += `\n${text}`;
    } else passages.push((open = { kind, text, line }));
  }
  return passages;
}

/** Headings, pictures, code and lead-ins such as "Users can:" ask for nothing by themselves. */
export const needsStory = ({ kind, text }: Passage): boolean =>
  (kind === 'text' || kind === 'row') && !/^[^\n]{0,80}[:：]\W{0,4}$/.test(text);

/** A document in which quotations can be looked up. */
export class Quotable {
  private readonly whole: string;
  private readonly starts: number[] = [];
  private readonly exact = new Map<string, number>();

  constructor(readonly passages: Passage[]) {
    let length = 0;
    const parts = passages.map(({ text }) => essence(text));
    for (const [index, part] of parts.entries()) {
      if (!this.exact.has(part)) this.exact.set(part, index);
      this.starts.push(length);
      length += part.length;
    }
    this.whole = parts.join('');
  }

  private passageAt(offset: number): number {
    let low = 0;
    let high = this.starts.length - 1;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The passages that a quotation lies in; none if it is not there. */
  find(quotation: string): number[] {
    const words = essence(quotation);
    if (!words) return [];
    const exact = this.exact.get(words);
    if (exact !== undefined) return [exact];
    const start = this.whole.indexOf(words);
    if (start < 0) return [];
    const first = this.passageAt(start);
    const last = this.passageAt(start + words.length - 1);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  }

  /**
   * A story's own heading stands for all that is under it. Any other heading stands only for
   * itself.
   */
  private withSection(index: number, { id, title }: Story): number[] {
    const { level, text = '' } = this.passages[index] ?? {};
    if (!level || ![id, title].map(essence).some((name) => name && essence(text).includes(name))) {
      return [index];
    }
    const section = [index];
    for (
      let next = index + 1;
      next < this.passages.length && (this.passages[next]?.level ?? Infinity) > level;
      next++
    ) {
      section.push(next);
    }
    return section;
  }

  /** For each passage, the ids of the stories that cite it. */
  coverage(stories: Story[]): string[][] {
    const cited = this.passages.map((): string[] => []);
    for (const story of stories) {
      const indexes = (story.citations ?? [])
        .flatMap((quotation) => this.find(quotation))
        .flatMap((index) => this.withSection(index, story));
      for (const index of new Set(indexes)) cited[index]?.push(story.id);
    }
    return cited;
  }
}
