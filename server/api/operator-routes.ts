import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { eventLines } from '../control/views/event-lines';
import type { Route } from './routes';

const ANSWER_WITHIN_MS = 5000;

const eventId = z.coerce.number().pipe(z.int32()).catch(0);

export const OPERATOR_ROUTES: Route[] = [
  {
    pattern: /^\/healthz$/,
    example: '/healthz',
    rule: { who: 'anyone' },
    async handle({ control, response }) {
      // Sent as a write, so that it tries the connection that holds the server's lock.
      const isUp = await Promise.race([
        control.db.$executeRaw`SELECT 1`.then(
          () => true,
          () => false,
        ),
        sleep(ANSWER_WITHIN_MS, false, { ref: false }),
      ]);
      response
        .writeHead(isUp ? 200 : 503, { 'content-type': 'text/plain' })
        .end(isUp ? 'ok' : 'The database does not answer.');
    },
  },
  {
    pattern: /^\/metrics$/,
    example: '/metrics',
    rule: { who: 'user' },
    async handle({ control, caller, response }) {
      if (caller.kind !== 'user') return;
      const registry = await (
        await import('../control/admin/metrics')
      ).metricsFor(control, caller.actor);
      response
        .writeHead(200, { 'content-type': registry.contentType })
        .end(await registry.metrics());
    },
  },
  {
    pattern: /^\/api\/runs\/([^/]+)\/events\.jsonl$/,
    example: '/api/runs/RUN/events.jsonl',
    rule: { who: 'run', role: 'viewer' },
    async handle({ control, request, response, parts: [runId = ''] }) {
      const after = eventId.parse(
        new URL(request.url ?? '', control.url).searchParams.get('after'),
      );
      await pipeline(
        eventLines(control, runId, after),
        response.writeHead(200, { 'content-type': 'application/jsonl; charset=utf-8' }),
      );
    },
  },
];
