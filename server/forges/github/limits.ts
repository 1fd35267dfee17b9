import { retryAfter } from '../../system/outbound';

export interface GitHubError extends Error {
  status?: number;
  response?: { headers: Record<string, string | undefined> };
}

/** GitHub asks for at least a minute where it names no time. */
const UNNAMED_WAIT_MS = 60_000;

/**
 * When a rate limit ends; nothing for any other refusal. A limit comes as 403 or 429, and a
 * secondary one may have only its words to tell it by.
 */
export function limitEndsAt(
  { status, message, response }: GitHubError,
  now: number,
): number | undefined {
  const {
    'retry-after': wait,
    'x-ratelimit-remaining': remaining,
    'x-ratelimit-reset': reset,
  } = response?.headers ?? {};
  const named = retryAfter(wait, now);
  if (named) return named;
  if (status !== 403 && status !== 429) return undefined;
  if (remaining === '0' && Number(reset)) return Number(reset) * 1000;
  return status === 429 || /rate limit/i.test(message) ? now + UNNAMED_WAIT_MS : undefined;
}
