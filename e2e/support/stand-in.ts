import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/**
 * A service on loopback for one test. `answer` gives `[status, body, headers]`; an object is sent
 * as JSON.
 */
export async function startStandIn(answer, whenDone = onTestFinished) {
  const server = http.createServer(async (request, response) => {
    const [status, body, headers] = await answer({
      method: request.method,
      url: new URL(request.url, address),
      headers: request.headers,
      raw: await text(request),
    });
    const isText = typeof body === 'string';
    response
      .writeHead(status, { 'content-type': isText ? 'text/plain' : 'application/json', ...headers })
      .end(isText ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${server.address().port}`;
  whenDone(() => server.close().closeAllConnections());
  return address;
}
