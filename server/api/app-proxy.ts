import http, {
  type IncomingHttpHeaders,
  type IncomingMessage,
  type ServerResponse,
} from 'node:http';
import type { Duplex } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { parseCookies } from 'better-auth/cookies';
import type { Control } from '../control/core/control';
import type { OpenApp } from '../control/core/open-app';
import { APP_ENTRANCE, mayVisit, redeemTicket } from '../control/delivery/apps';
import { splice } from '../system/tunnel';

const COOKIE = 'harness-app';
/** The dashboard's cookies are among these, should a browser send them to a name under its own. */
const OWN_COOKIE = /^\s*(?:__Secure-)?harness[.-]/;
const STOPPED =
  "This app has stopped. Open it again from the run's page.\n应用已停止。请从运行页面重新打开。";
const NOT_LET_IN = "Open this app from the run's page.\n请从运行页面打开此应用。";
const NO_ANSWER = 'The app does not answer.\n应用没有响应。';

/** `served` is as it was when the request came. */
type Served = Required<Pick<OpenApp, 'origin' | 'served'>> & { app: OpenApp };

function appIdIn({ appsUrl }: Control, { headers }: IncomingMessage): string | undefined {
  const [, id, domain] = /^app-(\w+)\.(.+)$/.exec(headers.host ?? '') ?? [];
  return appsUrl && domain === new URL(appsUrl).host ? id : undefined;
}

export const isForAnApp = (control: Control, request: IncomingMessage): boolean =>
  appIdIn(control, request) !== undefined;

function appFor(control: Control, request: IncomingMessage): Served | undefined {
  const app = control.openApps.get(appIdIn(control, request) ?? '');
  return app?.served && { app, origin: app.origin, served: app.served };
}

/** A page elsewhere, such as another app, cannot act with the visitor's cookie. */
async function isLetIn(control: Control, { app }: Served, { headers }: IncomingMessage) {
  if (headers.origin && headers.origin !== app.origin) return false;
  return mayVisit(control, app, parseCookies(headers.cookie ?? '').get(COOKIE) ?? '');
}

/** The app is told that it is on localhost, which is the one name that every dev server allows. */
function headersForApp({ origin, served }: Served, headers: IncomingHttpHeaders) {
  const host = `localhost:${served.port}`;
  const cookie = headers.cookie
    ?.split(';')
    .filter((each) => !OWN_COOKIE.test(each))
    .join(';')
    .trim();
  const changed = {
    ...headers,
    host,
    cookie: cookie || undefined,
    origin: headers.origin?.replace(origin, `http://${host}`),
    referer: headers.referer?.replace(origin, `http://${host}`),
  };
  const kept = Object.entries(changed).filter(
    ([name, value]) => value !== undefined && !/^(?:x-)?forwarded/.test(name),
  );
  return Object.fromEntries(kept);
}

/** No cookie of the app's reaches beyond its own name. */
function headersForVisitor({ origin, served }: Served, headers: IncomingHttpHeaders) {
  const {
    connection: _connection,
    'keep-alive': _keepAlive,
    location,
    'set-cookie': cookies,
    ...rest
  } = headers;
  const inner = new RegExp(`^http://(?:localhost|127\\.0\\.0\\.1):${served.port}\\b`);
  return {
    ...rest,
    ...(location && { location: location.replace(inner, origin) }),
    'set-cookie': (cookies ?? []).map((cookie) => cookie.replace(/;\s*domain\s*=[^;]*/gi, '')),
  };
}

function refuse(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(text);
}

function enter({ app }: Served, ticket: string, response: ServerResponse): void {
  const value = redeemTicket(app, ticket);
  if (!value) return refuse(response, 401, NOT_LET_IN);
  const secure = app.origin.startsWith('https:') ? '; Secure' : '';
  const cookie = `${COOKIE}=${value}; Path=/; HttpOnly; SameSite=Lax${secure}`;
  response.writeHead(302, { location: '/', 'set-cookie': cookie }).end();
}

/** Passes a request for an app's own origin to the runner that serves it. */
export async function answerForApp(
  control: Control,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const target = appFor(control, request);
  if (!target) return refuse(response, 404, STOPPED);
  const url = URL.parse(request.url ?? '/', target.origin);
  if (url?.pathname === APP_ENTRANCE) {
    return enter(target, url.searchParams.get('ticket') ?? '', response);
  }
  if (!(await isLetIn(control, target, request))) return refuse(response, 401, NOT_LET_IN);

  target.app.usedAt = Date.now();
  const onward = http.request({
    method: request.method,
    path: request.url,
    headers: { ...headersForApp(target, request.headers), connection: 'close' },
    createConnection: () => target.served.tunnel.open(),
  });
  const answered = new Promise<IncomingMessage | undefined>((resolve) => {
    onward.on('response', resolve).on('error', () => resolve(undefined));
  });
  response.on('close', () => onward.destroy());
  request.pipe(onward);
  const answer = await answered;
  if (!answer) return refuse(response, 502, NO_ANSWER);
  response
    .writeHead(answer.statusCode ?? 502, headersForVisitor(target, answer.headers))
    .flushHeaders();
  await pipeline(answer, response);
}

/** A WebSocket does not keep an app awake: a dev server holds one for as long as a tab is open. */
export async function upgradeToApp(
  control: Control,
  request: IncomingMessage,
  socket: Duplex,
  head: Buffer,
): Promise<void> {
  socket.on('error', () => socket.destroy());
  const target = appFor(control, request);
  if (!target || !(await isLetIn(control, target, request).catch(() => false))) {
    return void socket.end('HTTP/1.1 401 Unauthorized\r\nconnection: close\r\n\r\n');
  }
  const headers = Object.entries(headersForApp(target, request.headers));
  const lines = headers.map(([name, value]) => `${name}: ${value}\r\n`).join('');
  const connection = target.served.tunnel.open();
  connection.write(`${request.method} ${request.url} HTTP/1.1\r\n${lines}\r\n`, 'latin1');
  connection.write(head);
  splice(socket, connection);
}
