import type { IncomingMessage, ServerResponse } from 'node:http';
import { createHTTPHandler } from '@trpc/server/adapters/standalone';
import type { Control } from '../control/core/control';
import { errorText } from '../text/message';
import { Refusal } from '../text/refusal';
import { answerForApp, isForAnApp } from './app-proxy';
import { SIGN_IN_ROUTE } from './auth';
import { type Credentials, identify, identifyWithKey, watchRights } from './caller';
import { appRouter } from './router';
import { ROUTES, admits, partsOf } from './routes';

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const MAX_BODY_BYTES = 200 * 1024 * 1024;

/**
 * The pages for signing in and joining, and the static files that they need. None holds any data.
 */
const PUBLIC_PAGES = /^\/(?:sign-in$|join$|_next\/static\/|icon\.svg$)/;

function answer(
  response: ServerResponse,
  status: number,
  text: string,
  headers: Record<string, string> = {},
): void {
  response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8', ...headers }).end(text);
}

/** A page elsewhere can point its own name at this address, or post to it. Neither gets through. */
function isForeign(
  { headers: { host, origin }, method, socket }: IncomingMessage,
  url: URL,
): boolean {
  const ownOrigin =
    host === url.host
      ? url.origin
      : [`127.0.0.1:${socket.localPort}`, `localhost:${socket.localPort}`].includes(host ?? '') &&
        `http://${host}`;
  return !ownOrigin || (method !== 'GET' && origin !== undefined && origin !== ownOrigin);
}

export function createHandler(control: Control, credentials: Credentials, pages: Handler): Handler {
  const url = new URL(control.url);
  const trpc = createHTTPHandler({
    router: appRouter,
    basePath: '/api/trpc/',
    maxBodySize: MAX_BODY_BYTES,
    async createContext({ req, res, info }) {
      const caller = await identifyWithKey(credentials, req, info.connectionParams);
      return {
        control,
        auth: credentials.auth,
        caller,
        watchRights: () => void watchRights(credentials, caller, req, res),
      };
    },
    onError: ({ error, path }) =>
      error.code === 'INTERNAL_SERVER_ERROR' &&
      console.error(`${path} failed:`, error.cause ?? error),
  });

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.headers.host !== url.host && isForAnApp(control, request)) {
      return answerForApp(control, request, response);
    }
    if (isForeign(request, url)) {
      return answer(response, 403, `This server answers only at ${control.url}.`);
    }
    response
      .setHeader('x-content-type-options', 'nosniff')
      .setHeader('x-frame-options', 'DENY')
      .setHeader('referrer-policy', 'same-origin');
    const { pathname, searchParams } = new URL(request.url ?? '/', url);
    if (pathname.startsWith('/api/trpc/')) return trpc(request, response);
    if (SIGN_IN_ROUTE.test(pathname)) return credentials.auth.handle(request, response);
    if (PUBLIC_PAGES.test(pathname)) return pages(request, response);

    const found = ROUTES.find(({ pattern }) => pattern.test(pathname));
    if (found) {
      const caller = await identifyWithKey(credentials, request, Object.fromEntries(searchParams));
      const call = { control, caller, request, response, parts: partsOf(found, pathname) };
      return (await admits(found, call))
        ? found.handle(call)
        : answer(response, 401, 'Sign in first.');
    }
    if (pathname.startsWith('/api/')) {
      return answer(response, 404, 'There is nothing at that address.');
    }
    const next = pathname === '/' ? '' : `?next=${encodeURIComponent(request.url ?? '/')}`;
    const { kind } = await identify(credentials, request);
    return kind === 'user'
      ? pages(request, response)
      : answer(response, 302, '', { location: `/sign-in${next}` });
  }

  return (request, response) =>
    route(request, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else if (error instanceof Refusal) {
        answer(response, error.kind === 'forbidden' ? 403 : 404, error.message);
      } else answer(response, 500, errorText(error));
    });
}
