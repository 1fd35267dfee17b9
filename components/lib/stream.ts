import { useEffect, useEffectEvent, useRef, useState, useSyncExternalStore } from 'react';
import type { Batch } from '@/server/model/protocol/log';
import type { Message } from '@/server/text/message';
import { errorMessage } from './trpc';

interface Listener<Item> {
  onData(message: { id: string; data: Batch<Item> }): void;
  onComplete(): void;
  onError(error: unknown): void;
  onConnectionStateChange(connection: { state: string; error: unknown }): void;
}

export interface Stream<Item> {
  items: Item[];
  state: 'open' | 'dropped' | 'ended';
  error?: Message;
}

/** Batches that follow each other within this time are drawn together. */
const DRAW_EVERY_MS = 60;
/** Nobody can read a backlog as it rushes by, and drawing it delays its end. */
const DRAW_BACKLOG_EVERY_MS = 500;

function onVisibilityChange(notify: () => void): () => void {
  document.addEventListener('visibilitychange', notify);
  return () => document.removeEventListener('visibilitychange', notify);
}

/**
 * Gathers a resumable subscription. A hidden tab gives its connection back, and goes on from the
 * same place.
 * Give the component a `key`, so that another stream starts afresh.
 */
export function useStream<Item>(
  subscribe: (lastEventId: string | undefined, listener: Listener<Item>) => { unsubscribe(): void },
): Stream<Item> {
  const [stream, setStream] = useState<Stream<Item>>({ items: [], state: 'open' });
  const lastEventId = useRef<string>(undefined);
  const isVisible = useSyncExternalStore(
    onVisibilityChange,
    () => !document.hidden,
    () => false,
  );
  const open = useEffectEvent(subscribe);

  useEffect(() => {
    if (!isVisible) return;
    let isCurrent = true;
    const update = (change: (now: Stream<Item>) => Partial<Stream<Item>>): void =>
      void (isCurrent && setStream((now) => ({ ...now, ...change(now) })));
    const waiting: Item[][] = [];
    let pause: ReturnType<typeof setTimeout> | undefined;
    let behind = false;
    function draw(): void {
      const batches = waiting.splice(0);
      clearTimeout(pause);
      pause =
        batches.length > 0
          ? setTimeout(draw, behind ? DRAW_BACKLOG_EVERY_MS : DRAW_EVERY_MS)
          : undefined;
      if (batches.length > 0) update(({ items }) => ({ items: items.concat(...batches) }));
    }
    const subscription = open(lastEventId.current, {
      onData({ id, data }) {
        lastEventId.current = id;
        waiting.push(data.items);
        const wasBehind = behind;
        behind = data.more;
        if (pause === undefined || (wasBehind && !behind)) draw();
      },
      onComplete: () => {
        draw();
        return update(() => ({ state: 'ended' }));
      },
      onError: (error) => {
        draw();
        return update(() => ({ state: 'ended', error: errorMessage(error) }));
      },
      onConnectionStateChange: ({ state: link, error }) =>
        update(({ state }) => {
          if (state === 'ended') return {};
          if (error) return { state: 'dropped' };
          return { state: link === 'pending' ? 'open' : state };
        }),
    });
    return () => {
      draw();
      isCurrent = false;
      subscription.unsubscribe();
    };
  }, [isVisible]);

  return stream;
}
