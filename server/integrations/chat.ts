import type { Channel } from '../model/settings/channel';
import { retryAfter } from '../system/outbound';
import { pluck } from '../text/expressions/references';
import { type Letter, type Posting, SERVICES } from './chat-services';

export interface Address {
  type: Channel['type'];
  url: string;
  secret?: string;
}

/** `later` may pass by itself. No reason holds the address, which is a secret. */
export type Receipt =
  | { kind: 'sent' }
  | { kind: 'later'; reason: string; waitMs: number }
  | { kind: 'refused'; reason: string };

const TIMEOUT_MS = 10_000;

/** A space of no width breaks each service's way of calling on everyone. */
const withoutMentions = (text: string): string =>
  text.replace(/<(?=at\b|[@!])|@(?=all|everyone|channel|here|所有人|全体)/gi, '$&\u200B');

/** The longest start of the text that the service takes. The link is never cut. */
function compose({ type, secret }: Omit<Address, 'url'>, letter: Letter, now: number): Posting {
  const { maxBytes, write } = SERVICES[type];
  const characters = [...withoutMentions(letter.text.slice(0, maxBytes + 2))];
  const posting = (length: number): Posting =>
    write(
      {
        ...letter,
        text: characters.slice(0, length).join('') + (length < characters.length ? '…' : ''),
      },
      secret,
      now,
    );
  const fits = ({ body, counted = body }: Posting): boolean =>
    Buffer.byteLength(counted) <= maxBytes;
  if (fits(posting(characters.length))) return posting(characters.length);
  let length = 0;
  for (let step = 2 ** 17; step >= 1; step /= 2) if (fits(posting(length + step))) length += step;
  return posting(length);
}

function codeIn(body: string, field: string): unknown {
  try {
    return pluck(JSON.parse(body), [field]);
  } catch {
    return undefined;
  }
}

export function readReceipt(
  type: Channel['type'],
  { status, headers }: Pick<Response, 'status' | 'headers'>,
  body: string,
): Receipt {
  const { codes, tooFast } = SERVICES[type];
  const code = codes && codeIn(body, codes.field);
  const reason = `HTTP ${status}: ${body.slice(0, 300)}`;
  const waitMs = codes?.waitMs[Number(code)] ?? (tooFast?.test(body) ? 60_000 : undefined);
  if (waitMs !== undefined) return { kind: 'later', reason, waitMs };
  if (status === 408 || status === 429 || status >= 500) {
    const now = Date.now();
    return {
      kind: 'later',
      reason,
      waitMs: (retryAfter(headers.get('retry-after'), now) ?? now) - now,
    };
  }
  return status < 300 && (!codes || code === 0) ? { kind: 'sent' } : { kind: 'refused', reason };
}

export async function post(address: Address, letter: Letter): Promise<Receipt> {
  const { body, headers, query = {} } = compose(address, letter, Date.now());
  const url = URL.parse(address.url.trim());
  if (!url || !/^https?:$/.test(url.protocol) || url.password) {
    return {
      kind: 'refused',
      reason: 'The address is not an http or https URL without a password.',
    };
  }
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  try {
    const request = {
      method: 'POST',
      body,
      headers: { 'content-type': 'application/json; charset=utf-8', ...headers },
    };
    const response = await fetch(url, {
      ...request,
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return readReceipt(address.type, response, await response.text());
  } catch (error) {
    const { name, cause } = error as Error & { cause?: { code?: string } };
    return { kind: 'later', reason: `No answer (${cause?.code ?? name}).`, waitMs: 0 };
  }
}
