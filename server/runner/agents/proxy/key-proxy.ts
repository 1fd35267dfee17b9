import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { Dispatcher } from 'undici';
import type { Usage } from '../../../model/run/outcome';
import { loopbackPortsIn } from '../../../model/settings/ports';
import { withLoopbackServer } from '../../../system/loopback';
import { proxyDispatcher } from '../../../system/outbound';
import { newToken } from '../../../system/tokens';
import type { Message } from '../../../text/message';
import type { Attempt } from '../../attempt/context';
import { withHostPorts } from '../../workspace/network';
import {
  type ModelFailure,
  failureOfAnswer,
  failureToAuthorize,
  failureToConnect,
  needsPerson,
} from './failure';
import { meteredCall } from './metered-call';

interface OutgoingRequest {
  url: URL;
  method: string;
  body: Buffer;
}

/** A model's provider, as the proxy reaches it. */
export interface Upstream {
  /**
   * The provider's address for one of the agent's paths. A path that is no request to a model has
   * none.
   */
  locate: (path: string) => string | undefined;
  /** The headers that carry the real credential. */
  authorize: (request: OutgoingRequest) => Promise<Record<string, string>>;
  /** What to do about a credential that is refused, where "harness login" does not help. */
  renewal?: Message;
}

/**
 * What an agent is given instead of a credential: an address on loopback, and a key that is good
 * only there.
 */
export interface KeyProxy {
  url: string;
  key: string;
  /** What the provider's latest answer meant, unless it was a success. */
  lastFailure: () => ModelFailure | undefined;
  /** Fires once trying again is pointless. Some agents would go on trying for minutes. */
  gaveUp: AbortSignal;
  /** How large the conversation was at the latest call that the provider took, if it took one. */
  contextTokens: () => number | undefined;
}

interface Relay {
  upstream: Upstream;
  dispatcher: Dispatcher;
  key: string;
  attempt: Pick<Attempt, 'job' | 'meter' | 'onActivity' | 'hostPorts'>;
  onAccepted: (read: () => Usage) => void;
  onAnswer: (failure: ModelFailure | undefined) => void;
}

const NOT_FORWARDED = new Set([
  'host',
  'connection',
  'keep-alive',
  'transfer-encoding',
  'upgrade',
  'expect',
  'authorization',
  'x-api-key',
  'x-goog-api-key',
  'accept-encoding',
]);

/** These cost nothing, and agents go on without them, so their failures say nothing either. */
const SIDE_REQUEST = /(?:\/count[_-]tokens(?::rawPredict)?|:countTokens)$/;

const MOST_FAILURES_IN_A_ROW = 4;

const forwarded = (headers: IncomingHttpHeaders): IncomingHttpHeaders =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !NOT_FORWARDED.has(name)));

/** Anthropic's clients obey this header. */
const FINAL = { 'x-should-retry': 'false' };

function refuse(response: ServerResponse, status: number, type: string, message: string): void {
  const headers = { 'content-type': 'application/json', ...(status < 500 && FINAL) };
  response
    .writeHead(status, headers)
    .end(JSON.stringify({ type: 'error', error: { type, message } }));
}

async function forward(
  relay: Relay,
  request: IncomingMessage,
  response: ServerResponse,
  url: URL,
  watch?: (read: () => Usage) => void,
): Promise<ModelFailure | undefined> {
  const { job, onActivity } = relay.attempt;
  const { method = 'GET' } = request;
  const abandoned = new AbortController();
  response.on('close', () => abandoned.abort());
  const body = await buffer(request);
  let credential: Record<string, string>;
  try {
    credential = await relay.upstream.authorize({ url, method, body });
  } catch (error) {
    const failure = failureToAuthorize(error);
    refuse(response, needsPerson(failure) ? 401 : 502, 'api_error', failure.reason.en);
    return failure;
  }

  const headers = { ...forwarded(request.headers), ...credential };
  const answer = await relay.dispatcher.request({
    origin: url.origin,
    path: url.pathname + url.search,
    method,
    headers,
    body,
    signal: abandoned.signal,
  });
  onActivity();
  if (answer.statusCode < 300) {
    response.writeHead(answer.statusCode, forwarded(answer.headers)).flushHeaders();
    const call =
      watch && meteredCall({ url, body }, String(answer.headers['content-type']), job.agent?.price);
    if (call) {
      watch(call.usage);
      relay.onAccepted(call.usage);
    }
    const onData = (chunk: Buffer): void => {
      onActivity();
      call?.take(chunk);
    };
    await pipeline(answer.body.on('data', onData), response).finally(call?.end);
    return undefined;
  }
  const text = await answer.body.text();
  const failure = failureOfAnswer(
    { status: answer.statusCode, headers: answer.headers, text },
    Date.now(),
    relay.upstream.renewal,
  );
  const { 'content-length': _, location: __, ...kept } = forwarded(answer.headers);
  response.writeHead(answer.statusCode, { ...kept, ...(needsPerson(failure) && FINAL) }).end(text);
  return failure;
}

async function handle(
  relay: Relay,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { headers } = request;
  const { pathname, search } = URL.parse(request.url ?? '', 'http://proxy') ?? {
    pathname: '',
    search: '',
  };
  const url = URL.parse(`${relay.upstream.locate(pathname) ?? ''}${search}`);
  if (!url) {
    return refuse(
      response,
      404,
      'not_found_error',
      'The harness passes on only requests to a model.',
    );
  }
  const keys = [headers['x-api-key'], headers['x-goog-api-key']];
  if (!keys.includes(relay.key) && headers.authorization !== `Bearer ${relay.key}`) {
    return refuse(response, 401, 'authentication_error', "This is not the attempt's key.");
  }

  const { meter } = relay.attempt;
  const pass = (watch?: (read: () => Usage) => void) =>
    forward(relay, request, response, url, watch);
  const isModelCall = request.method === 'POST' && !SIDE_REQUEST.test(pathname);
  const failure = await (isModelCall ? meter.ifAllowed(pass) : pass()).catch((error: unknown) => {
    const cause = failureToConnect(error);
    if (response.headersSent) response.destroy();
    else refuse(response, 502, 'api_error', cause.reason.en);
    return cause;
  });
  if (meter.refusal && !response.headersSent) {
    return refuse(response, 400, 'invalid_request_error', meter.refusal.en);
  }
  if (isModelCall) relay.onAnswer(failure);
}

/**
 * Adds a provider's credential to an agent's requests, so that it stays with the runner.
 * Every call to a model passes the attempt's meter. Redirects are not followed.
 */
export async function withKeyProxy<T>(
  upstream: Upstream,
  attempt: Relay['attempt'],
  work: (proxy: KeyProxy) => Promise<T>,
): Promise<T> {
  // The watchdog ends an attempt whose provider has fallen silent.
  const dispatcher = await proxyDispatcher({ headersTimeout: 0, bodyTimeout: 0 });
  const key = newToken();
  let lastFailure: ModelFailure | undefined;
  let failuresInARow = 0;
  let lastCall: (() => Usage) | undefined;
  const givingUp = new AbortController();
  function onAnswer(failure: ModelFailure | undefined): void {
    // A call that is cut off because its agent is being stopped must not hide why that is.
    if (givingUp.signal.aborted && failure?.error === 'outage' && lastFailure) return;
    lastFailure = failure;
    failuresInARow = failure ? failuresInARow + 1 : 0;
    const isFinal = failure && (needsPerson(failure) || failure.error === 'quota');
    if (isFinal || failuresInARow >= MOST_FAILURES_IN_A_ROW) givingUp.abort();
  }
  function contextTokens(): number | undefined {
    const usage = lastCall?.();
    return usage && usage.inputTokens + usage.cachedTokens;
  }
  const onAccepted: Relay['onAccepted'] = (read) => (lastCall = read);
  const relay: Relay = { upstream, dispatcher, key, attempt, onAccepted, onAnswer };
  try {
    return await withLoopbackServer(
      (request, response) => void handle(relay, request, response),
      (url) =>
        withHostPorts(attempt, loopbackPortsIn(url), () =>
          work({
            url,
            key,
            lastFailure: () => lastFailure,
            gaveUp: givingUp.signal,
            contextTokens,
          }),
        ),
    );
  } finally {
    await dispatcher.destroy();
    await attempt.meter.settled();
  }
}
