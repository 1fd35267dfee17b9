import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';

/** Serves on a free port of 127.0.0.1 for as long as `work` takes. */
export async function withLoopbackServer<T>(
  listener: http.RequestListener,
  work: (url: string) => Promise<T>,
): Promise<T> {
  const server = http.createServer(listener);
  // A child may reuse a connection at the very moment that a timeout would close it.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    return await work(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  } finally {
    server.close().closeAllConnections();
  }
}
