import type { IncomingMessage, ServerResponse } from 'node:http';
import { isDeepStrictEqual } from 'node:util';
import { parseCookies } from 'better-auth/cookies';
import { fromNodeHeaders } from 'better-auth/node';
import type { Control } from '../control/core/control';
import { runnerWithToken } from '../control/core/runners';
import { loadPerson } from '../control/people/access';
import { holderOf } from '../control/people/api-tokens';
import { PAGE_KEY, type Person } from '../model/people/access';
import { hashToken } from '../system/tokens';
import type { Auth } from './auth';

export type Caller =
  | { kind: 'user'; actor: Person; tokenName?: string; session?: { id: string; createdAt: number } }
  | { kind: 'runner'; runnerId: string }
  | { kind: 'stranger' };

export interface Credentials {
  control: Control;
  auth: Auth;
  /** The tokens that this server gave to its own command line and runner, by hash. */
  localTokens: Map<
    string,
    { kind: 'shell'; userId: string } | { kind: 'runner'; runnerId: string }
  >;
}

const STRANGER: Caller = { kind: 'stranger' };

const bearerToken = ({ headers }: IncomingMessage): string | undefined =>
  /^Bearer (.+)$/.exec(headers.authorization ?? '')?.[1];

async function byToken({ control, localTokens }: Credentials, token: string): Promise<Caller> {
  const local = localTokens.get(hashToken(token));
  if (local?.kind === 'runner') return local;
  if (local) {
    const actor = await loadPerson(control.db, local.userId);
    return actor ? { kind: 'user', actor } : STRANGER;
  }
  const runnerId = await runnerWithToken(control, token);
  if (runnerId) return { kind: 'runner', runnerId };
  const holder = await holderOf(control, token);
  return holder ? { kind: 'user', ...holder } : STRANGER;
}

export async function identify(
  credentials: Credentials,
  request: IncomingMessage,
): Promise<Caller> {
  const token = bearerToken(request);
  if (token) return byToken(credentials, token);
  const found = request.headers.cookie
    ? await credentials.auth.auth.api.getSession({ headers: fromNodeHeaders(request.headers) })
    : null;
  const actor = found && (await loadPerson(credentials.control.db, found.user.id));
  return found && actor
    ? {
        kind: 'user',
        actor,
        session: { id: found.session.id, createdAt: found.session.createdAt.getTime() },
      }
    : STRANGER;
}

/**
 * For anything but a page, a session's cookie counts only together with its page key. A stream or a
 * file quotes it among its `parameters`.
 */
export async function identifyWithKey(
  credentials: Credentials,
  request: IncomingMessage,
  parameters: Record<string, string | undefined> | null,
): Promise<Caller> {
  const caller = await identify(credentials, request);
  if (caller.kind !== 'user' || !caller.session) return caller;
  const quoted =
    request.headers[PAGE_KEY] ??
    parameters?.[PAGE_KEY] ??
    parseCookies(request.headers.cookie ?? '').get(PAGE_KEY);
  return hashToken(String(quoted)) === hashToken(credentials.auth.pageKeyOf(caller.session.id))
    ? caller
    : STRANGER;
}

/**
 * Cuts a stream once its caller's rights are not what they were. A client that reconnects is judged
 * afresh.
 */
export async function watchRights(
  credentials: Credentials,
  caller: Caller,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (response.destroyed) return;
  const closed = new AbortController();
  response.once('close', () => closed.abort());
  for await (const _ of credentials.control.signals.follow('access', closed.signal)) {
    if (!isDeepStrictEqual(await identify(credentials, request).catch(() => STRANGER), caller)) {
      response.destroy();
    }
  }
}
