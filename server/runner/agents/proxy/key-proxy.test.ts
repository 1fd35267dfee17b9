import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { withKeyProxy } from './key-proxy';
import { anthropicUpstream } from './upstream';

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return server.address().port;
}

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
    () => undefined,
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
