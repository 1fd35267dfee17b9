import { type Query, useQueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { errorCode, useTRPCClient } from './trpc';

const LIVE_PROCEDURES = /^(runs\.|overview\.|review\.|projects\.(list|get)$|system\.me$)/;
const CHANNEL = 'harness-changes';
const REFRESH_GAP_MS = 300;

type News = 'changed' | 'lost';

/**
 * A query is read again whenever a run changes if it is listed above, or has `meta: { live: true
 * }`.
 */
const isLive = ({ queryKey: [path], meta }: Query): boolean =>
  meta?.live === true || (Array.isArray(path) && LIVE_PROCEDURES.test(path.join('.')));

/** Calls that arrive while the work is under way cause one more pass. */
function coalesce(work: () => Promise<unknown>): () => Promise<void> {
  let busy = false;
  let due = false;
  return async () => {
    due = true;
    if (busy) return;
    for (busy = true; due;) {
      due = false;
      await work();
      await new Promise((resolve) => setTimeout(resolve, REFRESH_GAP_MS));
    }
    busy = false;
  };
}

/**
 * Keeps the page current, and returns whether the server is connected.
 * A browser allows six connections to a host, so one tab listens and tells the others.
 */
export function useLiveUpdates(): boolean {
  const client = useTRPCClient();
  const queries = useQueryClient();
  const [connected, setConnected] = useState(true);

  useEffect(() => {
    const channel = new BroadcastChannel(CHANNEL);
    const leaving = new AbortController();
    const refresh = coalesce(async () => {
      // A first load that is under way may have been answered before the change, and would not be
      // started again.
      const loading = queries
        .getQueryCache()
        .findAll({ predicate: isLive, fetchStatus: 'fetching' });
      await Promise.allSettled(loading.map(({ promise }) => promise));
      await queries.invalidateQueries({ predicate: isLive });
    });
    function hear(news: News): void {
      setConnected(news === 'changed');
      if (news === 'changed') void refresh();
    }
    function tell(news: News): void {
      if (leaving.signal.aborted) return;
      channel.postMessage(news);
      hear(news);
    }
    function listen(): Promise<void> {
      const subscription = client.runs.anyChanged.subscribe(undefined, {
        onData: () => tell('changed'),
        // Refused, so the sign-in has ended: reading again leads to the sign-in page.
        onError: (error) => tell(errorCode(error) === 'UNAUTHORIZED' ? 'changed' : 'lost'),
        onConnectionStateChange: ({ error }) => error && tell('lost'),
      });
      return new Promise((resolve) =>
        leaving.signal.addEventListener('abort', () => resolve(subscription.unsubscribe())),
      );
    }

    channel.onmessage = ({ data }: MessageEvent<News>) => hear(data);
    // Locks exist only on HTTPS and on localhost.
    if (isSecureContext) {
      navigator.locks.request(CHANNEL, { signal: leaving.signal }, listen).catch(() => undefined);
    } else void listen();
    return () => {
      leaving.abort();
      channel.close();
    };
  }, [client, queries]);

  return connected;
}
