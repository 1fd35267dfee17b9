import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { TRPCClientError } from '@trpc/client';
import { type Api, connect, refusalIn } from '../system/api-client';
import { readIfThere } from '../system/files';
import { type Home, findHome } from '../system/home';
import type {
  ServerAddress,
  ServerOptions,
  StartServer,
  StartedServer,
} from '../system/server-address';
import { say } from '../text/message';
import { Refusal } from '../text/refusal';
import { withFlagHint } from './flag-hints';
import { remoteServer } from './remote';

export interface Session {
  api: Api;
  address: ServerAddress;
  /** The server that this command started, when none was running. */
  own?: StartedServer;
  /** The server is the one that HARNESS_SERVER names. */
  remote?: boolean;
  /** Fires on Ctrl-C or SIGTERM. */
  interrupted: AbortSignal;
}

const HANDOVER_MS = 20_000;
const STOP_WITHIN_MS = 14_000;

async function runningServer(
  home: Home,
  { purpose }: ServerOptions,
): Promise<ServerAddress | undefined> {
  const text = await readIfThere(home.serverFile);
  const address = text === undefined ? undefined : (JSON.parse(text) as ServerAddress);
  // One that only records a decision is about to go, and would start nothing for us.
  if (!address || (address.purpose === 'record' && purpose !== 'record')) return undefined;
  return connect(address)
    .system.me.query()
    .then(
      () => address,
      () => undefined,
    );
}

async function findOrStart(
  startServer: StartServer,
  options: ServerOptions,
): Promise<Pick<Session, 'address' | 'own'>> {
  const home = findHome();
  for (const deadline = Date.now() + HANDOVER_MS; Date.now() < deadline; await sleep(100)) {
    const address = await runningServer(home, options);
    if (address) return { address };
    const own = await startServer(home, options);
    if (own) return { address: own.address, own };
  }
  throw new Refusal(
    say(
      `A server holds ${home.root} but does not answer. Stop it, or set HARNESS_HOME to another folder.`,
      `有服务占用了 ${home.root} 但没有响应。请停止它，或将 HARNESS_HOME 设为其他文件夹。`,
    ),
  );
}

function asRefusal(error: unknown): unknown {
  if (!(error instanceof TRPCClientError)) return error;
  const { text, refusal, httpStatus = 500 } = refusalIn(error) ?? {};
  const gone = say(
    'The server went away. Nothing is lost: go on with "harness resume".',
    '服务已断开。数据没有丢失，可用“harness resume”继续。',
  );
  return new Refusal(
    withFlagHint(text ?? gone, refusal),
    httpStatus >= 500 || httpStatus === 409 ? 'conflict' : 'badInput',
  );
}

/**
 * Nothing is lost by a kill, so after Ctrl-C a database or a remote that does not answer is not
 * waited for.
 */
async function outOfPatience(interrupted: AbortSignal): Promise<void> {
  if (!interrupted.aborted) await once(interrupted, 'abort');
  await sleep(STOP_WITHIN_MS);
}

/** Uses the server that is running on the data folder, or starts one that ends with the command. */
export async function withSession(
  startServer: StartServer,
  options: ServerOptions,
  work: (session: Session) => Promise<number>,
): Promise<number> {
  const interrupt = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => interrupt.abort());
  const remote = options.purpose === 'serve' ? undefined : await remoteServer(options);
  const { address, own } = remote
    ? { address: remote, own: undefined }
    : await findOrStart(startServer, options);
  try {
    return await work({
      api: connect(address),
      address,
      own,
      remote: Boolean(remote),
      interrupted: interrupt.signal,
    });
  } catch (error) {
    throw asRefusal(error);
  } finally {
    await Promise.race([own?.stop(), outOfPatience(interrupt.signal)]);
  }
}
