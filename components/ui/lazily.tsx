import { type ReactNode, useState } from 'react';

interface LazilyProps<Item> {
  items: Item[];
  /** How many are drawn at once. */
  batch: number;
  /** A guess in pixels, which holds an item's place. */
  heightOf(item: Item): number;
  /** An item that is drawn wherever the reader is, so that it can be scrolled to. */
  needed?: Item;
  placeholder?: 'div' | 'li';
  children(batch: Item[], start: number): ReactNode;
}

const AHEAD = '800px';

function Batch<Item>({
  items,
  start,
  heightOf,
  needed,
  placeholder: Placeholder = 'div',
  children,
}: Omit<LazilyProps<Item>, 'batch'> & { start: number }) {
  const [isReached, setReached] = useState(start === 0);
  if (!isReached && needed !== undefined && items.includes(needed)) setReached(true);
  if (isReached) return children(items, start);
  function watch(element: HTMLElement | null) {
    const observer = new IntersectionObserver(
      (seen) => seen.some(({ isIntersecting }) => isIntersecting) && setReached(true),
      {
        rootMargin: AHEAD,
        scrollMargin: AHEAD,
      },
    );
    if (element) observer.observe(element);
    return () => observer.disconnect();
  }
  return (
    <Placeholder
      ref={watch}
      aria-hidden
      className="shrink-0"
      style={{ height: items.reduce((total, item) => total + heightOf(item), 0) }}
    />
  );
}

/**
 * A long list, of which a batch is drawn when the reader scrolls near it. It then stays, with
 * whatever was typed into it.
 */
export function Lazily<Item>({ items, batch, ...rest }: LazilyProps<Item>) {
  return Array.from({ length: Math.ceil(items.length / batch) }, (_, index) => (
    <Batch
      key={index}
      items={items.slice(index * batch, (index + 1) * batch)}
      start={index * batch}
      {...rest}
    />
  ));
}
