import type { StoredEvent } from '@/server/control/views/streams';
import { useStream } from '../lib/stream';
import { useTRPCClient } from '../lib/trpc';
import { StreamNotice } from '../log/stream-notice';
import { Loading } from '../ui/states';
import { EventList } from './event-list';

export function Feed({ runId }: { runId: string }) {
  const client = useTRPCClient();
  const stream = useStream<StoredEvent>((lastEventId, listener) =>
    client.runs.events.subscribe({ runId, lastEventId }, listener as never),
  );
  return (
    <div className="flex flex-col gap-3">
      <StreamNotice stream={stream} />
      {stream.items.length === 0 && stream.state === 'open' ? (
        <Loading />
      ) : (
        <EventList runId={runId} events={stream.items} />
      )}
    </div>
  );
}
