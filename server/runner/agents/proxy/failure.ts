import type { IncomingHttpHeaders } from 'node:http';
import { parse } from 'jsonc-parser';
import type { ErrorKind, Outcome } from '../../../model/run/outcome';
import { retryAfter } from '../../../system/outbound';
import { pluck } from '../../../text/expressions/references';
import { type Message, errorText, joinMessages, say } from '../../../text/message';

export type ModelFailure = Extract<Outcome, { kind: 'error' }>;

export interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
}

/** Codes of a 429 that no waiting mends: Anthropic's monthly cap, and OpenAI's used-up credit. */
const OUT_OF_MONEY =
  /^(?:enforced_spend_limit_reached|insufficient_quota|billing_\w+|budget_exceeded)$/;

/** Codes of a 429 that lasts for hours: OpenAI's limit of a plan, and Google's for a day. */
const USED_UP = /^usage_limit_reached$|PerDay/;

/**
 * Anthropic sends these as an ordinary 400 or 429, so only the API's own sentence tells them apart.
 */
const SPENDING_STOPPED =
  /^(?:You have reached your (?:specified )?(?:workspace )?API usage limits|Your credit balance is too low)/i;
const ACCOUNT_DISABLED =
  /^(?:This|Your) (?:organi[sz]ation|account|workspace) (?:has been|is) (?:disabled|suspended)/i;

const ADVICE = {
  money: say(
    'Raise the spending limit or add credit with the provider, then resume.',
    '请在服务商处提高消费上限或充值，然后继续。',
  ),
  account: say(
    'The account is disabled. Sign in with another ("harness login"), then resume.',
    '该账号已被停用。请换一个账号登录（“harness login”），然后继续。',
  ),
  credential: say(
    'The sign-in was refused. Renew it ("harness login"), then resume.',
    '登录信息被拒绝。请更新（“harness login”）后继续。',
  ),
  cloud: say(
    "Sign in to the cloud again on the runner's machine, then resume.",
    '请在执行器所在的机器上重新登录云服务，然后继续。',
  ),
};

const failure = (error: ErrorKind, reason: Message, retryAt?: number): ModelFailure => ({
  kind: 'error',
  error,
  reason,
  retryAt,
});

export const needsPerson = ({ error }: ModelFailure): boolean => error === 'credentials';

/** Google gives a reason, or names the quotas that were passed, in a list of details. */
function googleCodes(details: unknown): string[] {
  return [details].flat().flatMap((detail) => {
    const violations = [pluck(detail, ['violations'])].flat();
    const quotas = violations.map((violation) => pluck(violation, ['quotaId']));
    return [pluck(detail, ['reason']), ...quotas].map(String);
  });
}

/** Anthropic and OpenAI nest the error, Bedrock does not, and Vertex may put it in a list. */
function readError(text: string): { message: string; codes: string[]; resetsAt?: number } {
  const [body]: unknown[] = [parse(text)].flat();
  const error = pluck(body, ['error']) ?? body;
  const message = pluck(error, ['message']) ?? pluck(error, ['Message']);
  const codes = [['type'], ['code'], ['details', 'error_code']].map((field) =>
    String(pluck(error, field)),
  );
  return {
    message: (typeof message === 'string' ? message : text).slice(0, 1000),
    codes: [...codes, ...googleCodes(pluck(error, ['details']))],
    resetsAt: Number(pluck(error, ['resets_at'])) * 1000 || undefined,
  };
}

function adviceFor(
  status: number,
  message: string,
  codes: string[],
  renewal: Message,
): Message | undefined {
  if (
    status === 402 ||
    codes.some((code) => OUT_OF_MONEY.test(code)) ||
    SPENDING_STOPPED.test(message)
  ) {
    return ADVICE.money;
  }
  if (ACCOUNT_DISABLED.test(message)) return ADVICE.account;
  const isRefused = status === 401 || status === 403 || codes.includes('API_KEY_INVALID');
  return isRefused ? renewal : undefined;
}

/** What a provider's refusal means for the run, whichever agent asked. */
export function failureOfAnswer(
  { status, headers, text }: Answer,
  now: number,
  renewal = ADVICE.credential,
): ModelFailure {
  const { message, codes, resetsAt } = readError(text);
  const reason = say(
    `The model's provider answered ${status}: ${message}`,
    `模型服务返回 ${status}：${message}`,
  );
  const advice = adviceFor(status, message, codes, renewal);
  if (advice) return failure('credentials', joinMessages([reason, advice]));

  const retryAt = retryAfter(headers['retry-after']?.toString(), now);
  if (status === 429 && headers['anthropic-ratelimit-unified-status'] === 'rejected') {
    return failure(
      'quota',
      reason,
      Number(headers['anthropic-ratelimit-unified-reset']) * 1000 || retryAt,
    );
  }
  if (status === 429 && codes.some((code) => USED_UP.test(code))) {
    return failure('quota', reason, resetsAt ?? retryAt);
  }
  if (status === 429) return failure('rate_limit', reason, retryAt);
  return failure(status === 408 || status >= 500 ? 'outage' : 'crash', reason, retryAt);
}

export function failureToConnect(error: unknown): ModelFailure {
  const cause = errorText(error) || String(pluck(error, ['code']));
  return failure(
    'outage',
    say(`The provider could not be reached: ${cause}`, `无法连接模型服务：${cause}`),
  );
}

const NETWORK_FAULT =
  /\b(?:ENOTFOUND|EAI_AGAIN|ECONN(?:RESET|REFUSED)|ETIMEDOUT|E(?:NET|HOST)UNREACH)\b/;

/** A cloud's library gave no credential. While the network is down, that passes by itself. */
export function failureToAuthorize(error: unknown): ModelFailure {
  const { code, status, $metadata } = error as {
    code?: string;
    status?: number;
    $metadata?: { httpStatusCode?: number };
  };
  const cause = errorText(error);
  if (NETWORK_FAULT.test(`${code} ${cause}`) || (status ?? $metadata?.httpStatusCode ?? 0) >= 500) {
    return failureToConnect(error);
  }
  const reason = say(`The cloud gave no credential: ${cause}`, `未能获取云服务凭据：${cause}`);
  return failure('credentials', joinMessages([reason, ADVICE.cloud]));
}
