import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { withKeyProxy } from './key-proxy';
import { Meter } from './meter';
import { anthropicUpstream } from './upstream';

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return server.address().port;
}

const attemptWith = (meter) => ({ job: {}, meter, hostPorts: new Set(), onActivity() {} });

test("the key is added for the attempt alone, behind a company's proxy too, and an error comes back whole", async () => {
  const seen = [];
  const provider = http.createServer(async (request, response) => {
    seen.push([
      request.url.replace(/^http:\/\/[^/]+/, ''),
      request.headers['x-api-key'],
      await text(request),
    ]);
    response.writeHead(429, { 'retry-after': '7' }).end('slow down');
  });
  const port = await listen(provider);
  // The provider is its own company proxy: it answers a tunnel with a connection to itself.
  provider.on('connect', (_, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket
      .on('error', () => undefined)
      .pipe(net.connect(port, '127.0.0.1').on('error', () => undefined))
      .pipe(socket);
  });
  vi.stubEnv('http_proxy', `http://127.0.0.1:${port}`);
  onTestFinished(() => void vi.unstubAllEnvs());

  await withKeyProxy(
    anthropicUpstream({ url: 'http://provider.invalid/base/', headers: { 'x-api-key': 'real' } }),
    attemptWith(new Meter(async () => undefined)),
    async ({ url, key }) => {
      const post = (path, given) =>
        fetch(url + path, { method: 'POST', headers: { 'x-api-key': given }, body: 'hello' });
      const answer = await post('/v1/messages?beta=true', key);
      expect([answer.status, answer.headers.get('retry-after'), await answer.text()]).toEqual([
        429,
        '7',
        'slow down',
      ]);
      expect([
        (await post('/v1/messages', 'another')).status,
        (await post('/v1/files', key)).status,
      ]).toEqual([401, 404]);
    },
  );
  expect(seen).toEqual([['/base/v1/messages?beta=true', 'real', 'hello']]);
});

const asEvents = (...events) =>
  events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
const START = {
  type: 'message_start',
  message: { model: 'claude-sonnet-4-5', usage: { input_tokens: 1000, output_tokens: 2 } },
};

/** Gives `work` a function that calls the model through the proxy. */
async function metered(meter, reply, work) {
  const provider = http.createServer((_, response) =>
    reply(response.setHeader('content-type', 'text/event-stream')),
  );
  const upstream = anthropicUpstream({
    url: `http://127.0.0.1:${await listen(provider)}`,
    headers: {},
  });
  return withKeyProxy(upstream, attemptWith(meter), ({ url, key }) =>
    work(() =>
      fetch(`${url}/v1/messages`, { method: 'POST', headers: { 'x-api-key': key }, body: '{}' }),
    ),
  );
}

test('calls that one agent makes at once are each put to the ledger, with all that came before', async () => {
  const meter = new Meter(async (usage) =>
    usage?.inputTokens >= 3000 ? { en: 'Spent.' } : undefined,
  );
  const statuses = await metered(
    meter,
    (response) => response.end(asEvents(START)),
    (call) => Promise.all(Array.from({ length: 10 }, async () => (await call()).status)),
  );
  expect(statuses.filter((status) => status === 200)).toHaveLength(3);
  expect([meter.usage().inputTokens, meter.refusal.en]).toEqual([3000, 'Spent.']);
});

test('a reply that is cut off counts with what had arrived, in tokens and in dollars', async () => {
  const meter = new Meter(async () => undefined);
  const delta = {
    type: 'content_block_delta',
    delta: { type: 'text_delta', text: 'word'.repeat(10_000) },
  };
  await metered(
    meter,
    (response) => response.write(asEvents(START, delta)),
    async (call) => {
      await call();
      await vi.waitUntil(() => meter.usage().outputTokens > 2, { timeout: 20_000 });
    },
  );
  expect(meter.usage()).toMatchObject({ outputTokens: 10_000, costUsd: expect.closeTo(0.153) });
});
