import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** Read now, since some tests replace the environment. */
const { HOLD_TO_DESCRIPTIONS } = process.env;

/** Only `npm run test:forges` installs what this loads. */
async function requireDescribed(service, exchanges) {
  const { faultsAgainst } = await import(
    new URL('../forges/descriptions.ts', import.meta.url).pathname
  );
  const faults = faultsAgainst(service, exchanges);
  if (faults.length > 0) throw new Error(`Not as ${service} describes it:\n${faults.join('\n')}`);
}

/**
 * A service on loopback for one test. `answer` gives `[status, body, headers]`; an object is sent
 * as JSON. `service` names the forge that it stands in for, if any.
 */
export async function startStandIn(answer, whenDone = onTestFinished, service = undefined) {
  const exchanges = [];
  const server = http.createServer(async (request, response) => {
    const asked = {
      method: request.method,
      url: new URL(request.url, address),
      headers: request.headers,
      raw: await text(request),
    };
    const [status, body, headers] = await answer({ ...asked, url: new URL(asked.url) });
    const isText = typeof body === 'string' || Buffer.isBuffer(body);
    exchanges.push({
      ...asked,
      status,
      body: isText ? '' : JSON.parse(JSON.stringify(body ?? null)),
    });
    response
      .writeHead(status, { 'content-type': isText ? 'text/plain' : 'application/json', ...headers })
      .end(isText ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${server.address().port}`;
  whenDone(() => server.close().closeAllConnections());
  if (service && HOLD_TO_DESCRIPTIONS) {
    whenDone(() => requireDescribed(service, exchanges), 120_000);
  }
  return address;
}
