import { type RefObject, useEffect } from 'react';

const NAME = 'commented';
export const HIGHLIGHT_STYLE = `::highlight(${NAME}) { background-color: rgb(234 180 82 / 0.3); }`;

/**
 * Where a quote first stands in an element. White space is ignored, since a selection's differs
 * from the page's.
 */
function findQuote(root: Element, quote: string): Range | undefined {
  const letters: { node: Node; offset: number; letter: string }[] = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (const { 0: letter, index } of (node.textContent ?? '').matchAll(/\S/g)) {
      letters.push({ node, offset: index, letter });
    }
  }
  const wanted = quote.replace(/\s/g, '');
  const start = letters
    .map(({ letter }) => letter)
    .join('')
    .indexOf(wanted);
  const first = letters[start];
  const last = letters[start + wanted.length - 1];
  if (!first || !last) return undefined;
  const range = new Range();
  range.setStart(first.node, first.offset);
  range.setEnd(last.node, last.offset + 1);
  return range;
}

/** Marks quotes without touching the elements, which are React's. */
export function useHighlights(root: RefObject<HTMLElement | null>, quotes: string[]): void {
  const key = JSON.stringify(quotes);
  useEffect(() => {
    const element = root.current;
    if (!element || !CSS.highlights) return;
    const highlight = CSS.highlights.get(NAME) ?? new Highlight();
    const ranges = (JSON.parse(key) as string[]).flatMap(
      (quote) => findQuote(element, quote) ?? [],
    );
    for (const range of ranges) highlight.add(range);
    CSS.highlights.set(NAME, highlight);
    return () => ranges.forEach((range) => highlight.delete(range));
  }, [root, key]);
}
