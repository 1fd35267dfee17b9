import { retryAfter } from '../system/outbound';
import { errorText, say } from '../text/message';
import type { Forge, ForgeFailure } from './forge';
import { download } from './issues';

const TIMEOUT_MS = 20_000;
const LONGEST_REASON = 500;

type Service = Pick<Forge, 'name' | 'tokenName'>;
type Query = Record<string, string>;

/** Without `response`, the forge did not answer. */
export class RestError extends Error {
  constructor(
    message: string,
    readonly service: string,
    readonly response?: Response,
  ) {
    super(message);
  }
}

/** A JSON API under one address, which takes a bearer token. */
export class Rest {
  constructor(
    private readonly service: string,
    private readonly root: string,
    private readonly token: string,
  ) {}

  private async call(method: string, path: string, body?: object) {
    const isForm = body instanceof FormData;
    let response: Response;
    let text: string;
    try {
      response = await fetch(`${this.root}/${path}`, {
        method,
        headers: {
          authorization: `Bearer ${this.token}`,
          ...(!isForm && { 'content-type': 'application/json' }),
        },
        body: isForm ? body : body && JSON.stringify(body),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      text = await response.text();
    } catch (error) {
      const reason = errorText((error as Error).cause ?? error);
      throw new RestError(reason.replaceAll(this.token, '…'), this.service);
    }
    if (!response.ok) throw new RestError(text.slice(0, LONGEST_REASON), this.service, response);
    return { response, text };
  }

  private parse<Answer>({ response, text }: { response: Response; text: string }): Answer {
    try {
      return JSON.parse(text) as Answer;
    } catch {
      throw new RestError(`${response.url} did not answer with JSON.`, this.service, response);
    }
  }

  async text(path: string): Promise<string> {
    return (await this.call('GET', path)).text;
  }

  async json<Answer>(method: string, path: string, body?: object): Promise<Answer> {
    return this.parse(await this.call(method, path, body));
  }

  upload<Answer>(path: string, field: string, file: File): Promise<Answer> {
    const form = new FormData();
    form.set(field, file);
    return this.json('POST', path, form);
  }

  download(path: string): Promise<Buffer | undefined> {
    return download(`${this.root}/${path}`, this.token);
  }

  /** Every page of a list. Some of Gitea's give their length, and no link to the next page. */
  async list<Item>(path: string, query: Query = {}): Promise<Item[]> {
    const items: Item[] = [];
    for (let page = 1; ; page++) {
      const search = new URLSearchParams({ ...query, page: String(page) });
      const answer = await this.call('GET', `${path}?${search}`);
      const found = this.parse<Item[] | null>(answer) ?? [];
      items.push(...found);
      const { headers } = answer.response;
      const hasMore =
        headers.get('link')?.includes('rel="next"') ||
        items.length < Number(headers.get('x-total-count'));
      if (!hasMore || found.length === 0) return items;
    }
  }
}

/** An outage or a rate limit passes. Any other refusal needs a person. */
export function failureOf(
  { name, tokenName }: Service,
  { status, message, retryAt }: { status?: number; message: string; retryAt?: number },
): ForgeFailure {
  if (status === undefined || status >= 500 || status === 429 || retryAt) {
    const reason = say(
      `${name} cannot be used just now: ${message}`,
      `${name} 暂时不可用：${message}`,
    );
    return { kind: 'error', error: 'outage', retryAt, reason };
  }
  return {
    kind: 'stuck',
    reason: say(
      `${name} refused (${status}): ${message}\nCheck that ${tokenName} may do this, then try again.`,
      `${name} 拒绝了请求（${status}）：${message}\n请检查 ${tokenName} 的权限后重试。`,
    ),
  };
}

export function explainRestError(service: Service, error: unknown, now: number) {
  if (!(error instanceof RestError) || error.service !== service.name) return undefined;
  const { message, response } = error;
  const retryAt = retryAfter(response?.headers.get('retry-after'), now);
  return failureOf(service, { status: response?.status, message, retryAt });
}
