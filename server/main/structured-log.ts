import type { Server } from 'node:http';
import { format } from 'node:util';
import type { Control } from '../control/core/control';

/**
 * Writes faults, requests and what happens in runs to standard error as JSON Lines, until it is
 * aborted.
 */
export async function logAsJson(
  { db, signals }: Control,
  server: Server,
  abort: AbortSignal,
): Promise<void> {
  const { pino } = await import('pino');
  const log = pino(
    { formatters: { level: (level) => ({ level }) }, timestamp: pino.stdTimeFunctions.isoTime },
    process.stderr,
  );
  console.error = (...parts) => log.error(format(...parts));
  console.warn = (...parts) => log.warn(format(...parts));

  server.prependListener('request', ({ method, url = '' }, response) => {
    const began = Date.now();
    // A query can hold a sign-in token. Heartbeats would drown the rest.
    const [path = ''] = url.split('?');
    if (!/^\/(?:api\/trpc\/runner\.(?:report|claim)|healthz|_next\/)/.test(path)) {
      response.once('close', () =>
        log.info({ method, path, status: response.statusCode, ms: Date.now() - began }, 'request'),
      );
    }
  });

  let last = (await db.event.aggregate({ _max: { id: true } }))._max.id ?? 0;
  for await (const _ of signals.follow('runs', abort)) {
    for (const { id, runId, path, data } of await db.event
      .findMany({ where: { id: { gt: last } }, orderBy: { id: 'asc' } })
      .catch(() => [])) {
      const { type, attemptId, outcome, status } = data as Record<string, string | undefined>;
      log.info({ runId, path, attemptId, outcome, status }, type);
      last = id;
    }
  }
}
