import type { ProviderState } from '../../model/run/node-state';
import type { Outcome } from '../../model/run/outcome';
import type { Settings } from '../../model/settings/settings';
import { type Message, say } from '../../text/message';
import { POLICIES, recentFailures } from './retry';

export interface Experience {
  outcome: Outcome;
  /** The provider's epoch when the attempt began. */
  epoch: number;
  /** Its attempts that were running, this one included. */
  running: number;
}

type Rules = Pick<Settings, 'slots' | 'breaker' | 'wait_for_quota'>;

/** For a quota that does not say when it resets, or names a time that has passed. */
const QUOTA_PROBE_MS = 300_000;
/** A longer rate limit is as good as a used-up quota. */
const BRIEF_MS = 300_000;

function recover(provider: ProviderState, { slots }: Rules): ProviderState {
  const { limit, failures } = provider;
  if (limit === undefined && !failures) return provider;
  const raised = limit === undefined ? slots : limit + 1 / Math.floor(limit);
  return { ...provider, failures: undefined, limit: raised < slots ? raised : undefined };
}

type Pause = NonNullable<ProviderState['pause']>;

/** A pause that needs a person is never replaced by one that ends by itself. */
function pause(provider: ProviderState, next: Pause): ProviderState {
  const earlier = provider.pause;
  return earlier && (earlier.until ?? Infinity) >= (next.until ?? Infinity)
    ? provider
    : { ...provider, pause: next };
}

const waitOutLimit = (provider: ProviderState, limit: Pause): ProviderState => ({
  ...pause(provider, limit),
  limitedUntil: limit.until,
});

/** A person's word to try again now. */
export function lift({
  pause: lifted,
  limitedUntil: _,
  ...provider
}: ProviderState): ProviderState {
  return lifted?.until === undefined ? provider : { ...provider, liftedUntil: lifted.until };
}

/** What a run makes of a limit that another run has met on the same credential. */
export function withLimitOf(own: ProviderState, other: ProviderState, now: number): ProviderState {
  const { limitedUntil: until = 0, pause: theirs } = other;
  const isNews = until > Math.max(now, own.liftedUntil ?? 0, own.limitedUntil ?? 0);
  return theirs && isNews ? waitOutLimit(own, { ...theirs, until }) : own;
}

function count(
  provider: ProviderState,
  { en, zh }: Message,
  { breaker }: Rules,
  now: number,
): ProviderState {
  const window = breaker.window * 1000;
  const failures = recentFailures([...(provider.failures ?? []), now], breaker, now);
  if (failures.length < breaker.threshold) return { ...provider, failures };
  const cause = say(
    `It failed ${failures.length} times in a row. The last time: ${en}`,
    `已连续失败 ${failures.length} 次。最近一次：${zh}`,
  );
  return pause({ ...provider, failures: undefined, limit: 1 }, { cause, until: now + window });
}

export function nextProviderState(
  provider: ProviderState,
  { outcome, epoch, running }: Experience,
  rules: Rules,
  now: number,
): ProviderState {
  const isNews = epoch === (provider.epoch ?? 0);
  if (outcome.kind !== 'error') {
    return isNews && outcome.kind !== 'stuck' ? recover(provider, rules) : provider;
  }
  const { reason, retryAt = 0 } = outcome;
  switch (POLICIES[outcome.error].provider) {
    case undefined:
      return provider;
    case 'count':
      return count(provider, reason, rules, now);
    case 'halve': {
      const limit = Math.max(1, Math.floor(Math.min(provider.limit ?? running, running) / 2));
      const cut = count(
        isNews ? { ...provider, limit, epoch: epoch + 1 } : provider,
        reason,
        rules,
        now,
      );
      const brief = retryAt - now < BRIEF_MS;
      return retryAt > now ? waitOutLimit(cut, { cause: reason, until: retryAt, brief }) : cut;
    }
    case 'waitForReset':
      if (!rules.wait_for_quota) return pause(provider, { cause: reason });
      return waitOutLimit(provider, {
        cause: reason,
        until: retryAt > now ? retryAt : now + QUOTA_PROBE_MS,
      });
    case 'askPerson':
      return pause(provider, { cause: reason });
  }
}
