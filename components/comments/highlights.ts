import { type RefObject, useEffect } from 'react';

const NAME = 'commented';
export const HIGHLIGHT_STYLE = `::highlight(${NAME}) { background-color: rgb(234 180 82 / 0.3); }`;

export interface Quote {
  quote: string;
  occurrence?: number;
}

/** White space is ignored, since a selection's differs from the page's. */
const lettersOf = (text: string): string => text.replace(/\s/g, '');

function offsetsOf(text: string, quote: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(quote); quote && at >= 0; at = text.indexOf(quote, at + 1)) {
    offsets.push(at);
  }
  return offsets;
}

/** For selected words that stand in several places: which of them, and under which heading. */
export function placeIn(root: Element, range: Range): { occurrence?: number; heading?: string } {
  const offsets = offsetsOf(lettersOf(root.textContent), lettersOf(range.toString()));
  if (offsets.length < 2) return {};
  const before = new Range();
  before.setStart(root, 0);
  before.setEnd(range.startContainer, range.startOffset);
  const start = lettersOf(before.toString()).length;
  const heading = [...root.querySelectorAll('h1, h2, h3, h4, h5, h6')].findLast((each) =>
    before.intersectsNode(each),
  );
  return {
    occurrence: offsets.filter((offset) => offset < start).length,
    heading: heading?.textContent.slice(0, 300),
  };
}

function findQuote(root: Element, { quote, occurrence = 0 }: Quote): Range | undefined {
  const letters: { node: Node; offset: number; letter: string }[] = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (const { 0: letter, index } of (node.textContent ?? '').matchAll(/\S/g)) {
      letters.push({ node, offset: index, letter });
    }
  }
  const wanted = lettersOf(quote);
  const start = offsetsOf(letters.map(({ letter }) => letter).join(''), wanted)[occurrence] ?? -1;
  const first = letters[start];
  const last = letters[start + wanted.length - 1];
  if (!first || !last) return undefined;
  const range = new Range();
  range.setStart(first.node, first.offset);
  range.setEnd(last.node, last.offset + 1);
  return range;
}

/** Marks quotes without touching the elements, which are React's. */
export function useHighlights(root: RefObject<HTMLElement | null>, quotes: Quote[]): void {
  const key = JSON.stringify(quotes);
  useEffect(() => {
    const element = root.current;
    if (!element || !CSS.highlights) return;
    const highlight = CSS.highlights.get(NAME) ?? new Highlight();
    const ranges = (JSON.parse(key) as Quote[]).flatMap((quote) => findQuote(element, quote) ?? []);
    for (const range of ranges) highlight.add(range);
    CSS.highlights.set(NAME, highlight);
    return () => ranges.forEach((range) => highlight.delete(range));
  }, [root, key]);
}
