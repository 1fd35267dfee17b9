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

/** Ends a citation whose words stand in several places: which of them, under which heading. */
const PLACE = /\n<!-- (\d+) under: (.*) -->$/;
const MOST_PLACES = 200;

/** A document in which quotations can be looked up. */
export class Quotable {
  private readonly whole: string;
  private readonly starts: number[] = [];
  private readonly exact = new Map<string, number[]>();
  /** For each passage, the heading that it stands under. */
  private readonly headings: (Passage | undefined)[] = [];

  constructor(readonly passages: Passage[]) {
    let length = 0;
    let heading: Passage | undefined;
    const parts = passages.map(({ text }) => essence(text));
    for (const [index, part] of parts.entries()) {
      const twins = this.exact.get(part) ?? [];
      twins.push(index);
      this.exact.set(part, twins);
      this.starts.push(length);
      length += part.length;
      if (passages[index]?.level) heading = passages[index];
      this.headings.push(heading);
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

  private headingOf([first = 0]: number[]): string {
    return this.headings[first]?.text ?? '';
  }

  /** Each place that has these words, as the passages that it spans. */
  private placesOf(text: string): number[][] {
    const words = essence(text);
    if (!words) return [];
    const exact = this.exact.get(words);
    if (exact) return exact.map((index) => [index]);
    const places: number[][] = [];
    let start = this.whole.indexOf(words);
    while (start >= 0 && places.length < MOST_PLACES) {
      const first = this.passageAt(start);
      const last = this.passageAt(start + words.length - 1);
      places.push(Array.from({ length: last - first + 1 }, (_, index) => first + index));
      start = this.whole.indexOf(words, start + words.length);
    }
    return places;
  }

  /** The places that a citation can mean. */
  private meanings(citation: string): number[][] {
    const [marker, number, heading] = PLACE.exec(citation) ?? [];
    if (!marker) return this.placesOf(citation);
    const under = this.placesOf(citation.slice(0, -marker.length)).filter(
      (place) => this.headingOf(place) === heading,
    );
    return under.slice(0, Number(number)).slice(-1);
  }

  /** Of several places, the one in a section that the story cites or is named after. */
  private likeliest(places: number[][], { title, citations = [] }: Story): number[] | undefined {
    const sections = new Set(
      citations
        .map((citation) => this.meanings(citation))
        .flatMap(([only, another]) => (only && !another ? [this.headings[only[0] ?? 0]] : [])),
    );
    const isNamedAfter = (place: number[]): boolean => {
      const name = essence(this.headingOf(place)).replace(/s$/, '');
      return name !== '' && essence(title).includes(name);
    };
    return (
      places.find(([first = 0]) => sections.has(this.headings[first])) ?? places.find(isNamedAfter)
    );
  }

  /** The passages that a citation of `story` lies in; none if it is not there. */
  find(citation: string, story?: Story): number[] {
    const places = this.meanings(citation);
    const likeliest = story && places.length > 1 ? this.likeliest(places, story) : undefined;
    return likeliest ?? places[0] ?? [];
  }

  /** A citation that means this passage and no other. */
  cite(index: number): string {
    const text = this.passages[index]?.text ?? '';
    const places = this.placesOf(text);
    if (places.length < 2) return text;
    const heading = this.headingOf([index]);
    const under = places.filter((place) => this.headingOf(place) === heading);
    return `${text}\n<!-- ${under.findIndex(([first]) => first === index) + 1} under: ${heading} -->`;
  }

  /** Whether the story cites something, and none of it is in this document. */
  lacks({ citations = [] }: Story): boolean {
    return citations.length > 0 && citations.every((each) => this.find(each).length === 0);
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
        .flatMap((quotation) => this.find(quotation, story))
        .flatMap((index) => this.withSection(index, story));
      for (const index of new Set(indexes)) cited[index]?.push(story.id);
    }
    return cited;
  }
}
