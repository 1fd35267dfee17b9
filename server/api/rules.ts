import type { Role } from '../model/people/access';

/**
 * Who may call a procedure or a route. Every one carries a rule, and a test tries each against
 * every kind of caller.
 */
export type Rule =
  /** Gives nothing away, or checks a secret of its own. */
  | { who: 'anyone' }
  /** Anyone signed in or with an API token; it shows only their own projects. */
  | { who: 'user' }
  /** A person, and not a token of theirs. */
  | { who: 'person' }
  | { who: 'owner' }
  | { who: 'runner' }
  /** A role in the project that the call names, itself or through a run. */
  | { who: 'project' | 'run'; role: Role };
