import http from 'node:http';
import type { Handler } from '../api/http';
import { packageFile } from '../system/package-root';

/** Next.js, started by the first call: a run from the command line may never need it. */
export function lazyPages(): () => Promise<Handler> {
  let handler: Promise<Handler> | undefined;
  async function start(): Promise<Handler> {
    process.env.NEXT_TELEMETRY_DISABLED = '1';
    const { default: next } = await import('next');
    // Next.js would otherwise close every WebSocket of the real server, an open app's too.
    const app = next({ dev: false, dir: packageFile(), httpServer: http.createServer() });
    await app.prepare();
    return app.getRequestHandler();
  }
  return () => (handler ??= start());
}
