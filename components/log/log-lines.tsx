import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useLayoutEffect, useRef } from 'react';

const ROW_HEIGHT = 24;
/** Rows are placed and measured in blocks, so that a million cost no more than a few thousand. */
const BLOCK = 24;
/**
 * Browsers cut a taller element short. Past this, the blocks that were never shown are given less
 * room.
 */
const TALLEST = 16_000_000;

interface LogLinesProps {
  label: string;
  count: number;
  /** What is kept in view until the reader scrolls away. */
  pin: number | 'end' | undefined;
  onLeave(): void;
  empty: ReactNode;
  children(index: number): ReactNode;
}

/** Scrolls through any number of rows, and draws only those in view. */
export function LogLines({ label, count, pin, onLeave, empty, children }: LogLinesProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const lastTop = useRef(0);
  const squeeze = 2 ** Math.max(0, Math.ceil(Math.log2((count * ROW_HEIGHT) / TALLEST)));
  // eslint-disable-next-line react-hooks/incompatible-library -- the React compiler is not in use
  const list = useVirtualizer({
    count: Math.ceil(count / BLOCK),
    getScrollElement: () => scroller.current,
    estimateSize: () => (BLOCK * ROW_HEIGHT) / squeeze,
    overscan: 1,
    paddingStart: 8,
    paddingEnd: 8,
  });
  // Its correction for a block that was measured would look like the reader scrolling up.
  list.shouldAdjustScrollPositionOnItemSizeChange = pin === 'end' ? () => false : undefined;
  const height = list.getTotalSize();

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box || pin !== 'end') return;
    box.scrollTo({ top: height });
    lastTop.current = box.scrollTop;
  }, [pin, height]);
  // After every render, since each block that is measured moves the others.
  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box || typeof pin !== 'number' || pin >= count) return;
    const row = box.querySelector(`[data-index="${Math.floor(pin / BLOCK)}"]`)?.children[
      pin % BLOCK
    ];
    if (row) {
      box.scrollTop +=
        row.getBoundingClientRect().top - box.getBoundingClientRect().top - box.clientHeight / 3;
    } else box.scrollTop = list.getOffsetForIndex(Math.floor(pin / BLOCK), 'start')?.[0] ?? 0;
  });

  function onScroll({ scrollTop, scrollHeight, clientHeight }: HTMLElement): void {
    if (
      pin === 'end' &&
      scrollTop < lastTop.current &&
      scrollHeight - scrollTop - clientHeight > 2 * ROW_HEIGHT
    ) {
      onLeave();
    }
    lastTop.current = scrollTop;
  }
  const leaveRow = typeof pin === 'number' ? onLeave : undefined;
  const onInput = (goesUp: boolean): void =>
    pin === 'end' && goesUp && lastTop.current > 0 ? onLeave() : leaveRow?.();

  return (
    <div
      ref={scroller}
      role="log"
      aria-live="off"
      aria-label={label}
      tabIndex={0}
      onScroll={({ currentTarget }) => onScroll(currentTarget)}
      onWheel={({ deltaY }) => onInput(deltaY < 0)}
      onPointerDown={leaveRow}
      onKeyDown={({ key }) => onInput(['ArrowUp', 'PageUp', 'Home'].includes(key))}
      className="min-h-0 flex-1 overflow-y-auto font-mono text-xs/5 -outline-offset-2 [overflow-anchor:none]"
    >
      {count === 0 && empty}
      <div className="relative" style={{ height }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <div
            key={index}
            ref={list.measureElement}
            data-index={index}
            className="absolute inset-x-0"
            style={{ top: start }}
          >
            {Array.from({ length: Math.min(BLOCK, count - index * BLOCK) }, (_, offset) =>
              children(index * BLOCK + offset),
            )}
          </div>
        ))}
      </div>
    </div>
  );
}
