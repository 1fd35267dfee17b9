import { Mutex } from 'async-mutex';
import type { Usage } from '../../../model/run/outcome';
import type { Message } from '../../../text/message';

/** Tells the run's ledger what the attempt has used, and gives why it may use no more. */
export type AskLedger = (usage: Usage | undefined) => Promise<Message | undefined>;

/** Without it, thirty calls of ten cents could add up to just under a budget of $3. */
const rounded = (usd: number): number => Number(usd.toFixed(9));

function sum(first: Usage | undefined, second: Usage | undefined): Usage | undefined {
  if (!first || !second) return first ?? second;
  const isPriced = first.costUsd !== null || second.costUsd !== null;
  return {
    inputTokens: first.inputTokens + second.inputTokens,
    outputTokens: first.outputTokens + second.outputTokens,
    cachedTokens: first.cachedTokens + second.cachedTokens,
    costUsd: isPriced ? rounded((first.costUsd ?? 0) + (second.costUsd ?? 0)) : null,
  };
}

/** All that one attempt has used of models, whichever agent or program made the calls. */
export class Meter {
  /** Why a call was refused. No later call of the attempt is let through. */
  refusal?: Message;
  private ended?: Usage;
  private underWay?: () => Usage;
  private readonly turn = new Mutex();

  constructor(private readonly askLedger: AskLedger) {}

  /** Includes the call that is under way. */
  usage(): Usage | undefined {
    return sum(this.ended, this.underWay?.());
  }

  /**
   * Makes a call if the budget has room. Calls take turns, so that an attempt passes a budget by one
   * call at most. `call` names where its use can be read, once the provider has accepted it.
   */
  ifAllowed<T>(call: (watch: (read: () => Usage) => void) => Promise<T>): Promise<T | undefined> {
    return this.turn.runExclusive(async () => {
      this.refusal ??= await this.askLedger(this.ended);
      if (this.refusal) return undefined;
      try {
        return await call((read) => (this.underWay = read));
      } finally {
        this.ended = this.usage();
        this.underWay = undefined;
      }
    });
  }

  /** Resolves once no call is under way. */
  settled(): Promise<void> {
    return this.turn.waitForUnlock();
  }
}
