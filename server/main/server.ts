import { once } from 'node:events';
import fs from 'node:fs/promises';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { upgradeToApp } from '../api/app-proxy';
import { createAuth } from '../api/auth';
import type { Credentials } from '../api/caller';
import { createHandler } from '../api/http';
import { withPagePolicy } from '../api/page-policy';
import { upgradeRuns } from '../control/admin/upgrade-runs';
import { Control } from '../control/core/control';
import { followClock } from '../control/dispatch/clock';
import { releaseRunner } from '../control/dispatch/leases';
import { schedule } from '../control/dispatch/scheduler';
import { keepSending } from '../control/notify/outbox';
import { ensureOwner } from '../control/people/people';
import { supplyGitTokens } from '../control/projects/git-token';
import { listenForTriggers } from '../control/triggers/listen';
import { parseBuiltIns } from '../definitions/parse-built-ins';
import { LOCAL_RUNNER } from '../model/protocol/runner';
import { readIfThere, writeDurably } from '../system/files';
import type { Home } from '../system/home';
import { appsUrlFor, readNetwork } from '../system/network';
import { tryLock } from '../system/process-lock';
import type { ServerAddress, ServerOptions, StartedServer } from '../system/server-address';
import { hashToken, newToken } from '../system/tokens';
import { say } from '../text/message';
import { Refusal } from '../text/refusal';
import { lazyPages } from './pages';
import { superviseRunner } from './runner-process';
import { openStores } from './stores';
import { logAsJson } from './structured-log';

const DEFAULT_PORT = 7332;

/** Runners call as soon as the port is open, and a request that nothing answers would hang. */
const notReady: http.RequestListener = (_request, response) =>
  void response.writeHead(503, { 'retry-after': '1' }).end('The server is starting.');

/** Some clients offer to upgrade any request to HTTP/2, and are to get a plain answer. */
const isWebSocket = ({ headers }: http.IncomingMessage): boolean =>
  headers.upgrade?.toLowerCase() === 'websocket';

async function listen({ purpose }: ServerOptions, host: string): Promise<http.Server> {
  const chosen = process.env.HARNESS_PORT;
  const usual = purpose === 'serve' ? DEFAULT_PORT : 0;
  const port = chosen ? Number(chosen) : usual;
  if (!Number.isInteger(port) || port < 0 || port > 65_535) {
    throw new Refusal(
      say(
        `HARNESS_PORT is "${chosen}", which is no port number.`,
        `HARNESS_PORT 的值“${chosen}”不是有效端口。`,
      ),
    );
  }
  const server = http
    .createServer({ keepAliveTimeout: 75_000, shouldUpgradeCallback: isWebSocket }, notReady)
    .listen(port, host);
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause =
      error.code === 'EADDRINUSE'
        ? say('is taken by another program', '已被其他程序占用')
        : say(`cannot be used (${error.code})`, `无法使用（${error.code}）`);
    throw new Refusal(
      say(
        `Port ${port} ${cause.en}. Set HARNESS_PORT to another one, or to 0 for any free port.`,
        `端口 ${port} ${cause.zh}。请将 HARNESS_PORT 设为其他端口，或设为 0 自动选择。`,
      ),
    );
  });
  return server;
}

async function readSecret(home: Home): Promise<string> {
  const kept = await readIfThere(home.secret);
  if (kept) return kept;
  const secret = newToken();
  await writeDurably(home.secret, secret);
  return secret;
}

/** Gives nothing when another server holds the data folder. */
export async function startServer(
  home: Home,
  options: ServerOptions,
): Promise<StartedServer | undefined> {
  // Taken before Next.js can add NODE_ENV to it.
  const env = { ...process.env };
  const network = readNetwork(env);
  await fs.mkdir(home.root, { recursive: true, mode: 0o700 });
  const unlock = tryLock(home.serverLock);
  if (!unlock) return undefined;
  await fs.rm(home.serverFile, { force: true });
  const { db, queue, copies } = await openStores(home, env);
  const server = await listen(options, network.host);
  const address: ServerAddress = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    token: newToken(),
    purpose: options.purpose,
  };

  const control = new Control(db, home, network.url ?? address.url, queue, copies);
  control.appsUrl = appsUrlFor(network, control.url);
  await upgradeRuns(control);
  await supplyGitTokens(control);
  const localTokens: Credentials['localTokens'] = new Map([
    [hashToken(address.token), { kind: 'shell', userId: (await ensureOwner(control)).id }],
  ]);
  const credentials = {
    control,
    auth: createAuth(control, await readSecret(home), network),
    localTokens,
  };
  const pages = lazyPages();
  server.off('request', notReady).on(
    'request',
    createHandler(
      control,
      credentials,
      withPagePolicy(async (request, response) => (await pages())(request, response)),
    ),
  );

  server.on(
    'upgrade',
    (request, socket, head) => void upgradeToApp(control, request, socket, head),
  );

  const stopping = new AbortController();
  const work: Promise<void>[] = [];
  if (env.HARNESS_LOG === 'json') work.push(logAsJson(control, server, stopping.signal));
  await releaseRunner(control, LOCAL_RUNNER);
  if (options.purpose !== 'record') work.push(schedule(control, stopping.signal));
  if (options.purpose !== 'record' && env.HARNESS_LOCAL_RUNNER !== 'off') {
    work.push(superviseRunner(control, credentials, { url: address.url, env }, stopping.signal));
  }
  followClock(control, stopping.signal);
  work.push(keepSending(control, stopping.signal));
  if (options.purpose === 'serve') work.push(listenForTriggers(control, stopping.signal));
  await writeDurably(home.serverFile, JSON.stringify(address));

  return {
    address,
    async warmUp() {
      await pages();
      await parseBuiltIns();
    },
    async stop() {
      await fs.rm(home.serverFile, { force: true });
      stopping.abort();
      // What fails now, such as on a database that is away, is done at the next start.
      await Promise.allSettled(work);
      await Promise.allSettled(control.pushes.values());
      for (const { served } of control.openApps.values()) served?.tunnel.reset();
      server.close();
      server.closeAllConnections();
      await queue.close();
      await db.$disconnect();
      unlock();
    },
  };
}
