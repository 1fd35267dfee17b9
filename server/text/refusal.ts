import type { Message } from './message';

export type RefusalKind = 'badInput' | 'notFound' | 'conflict' | 'forbidden';

/** Names a refusal that a client answers with choices of its own. */
export type RefusalCode =
  | 'noChecks'
  | 'missingParameter'
  | 'needsAgreement'
  | 'runnerExists'
  | 'servicesNotAllowed'
  | 'limitsNotKept';

/**
 * A request that cannot be met, with the cause and the way out. The API and the command line each
 * translate it once.
 */
export class Refusal extends Error {
  constructor(
    readonly text: Message,
    readonly kind: RefusalKind = 'badInput',
    readonly code?: RefusalCode,
  ) {
    super(text.en);
  }
}
