import { MIN_SECRET_CHARACTERS } from './variable';

/** These would steer the harness, the agent or the toolchain, rather than the app. */
const NOT_THE_APPS =
  /^(?:PATH|HOME|SHELL|TMPDIR|PORT|CI|NODE_ENV|NODE_OPTIONS|LD_\w+|DYLD_\w+|(?:HARNESS|ANTHROPIC|CLAUDE|GIT)_\w+)$/;
const SECRET_NAME =
  /(?:^|_)(?:\w*(?:SECRET|TOKEN|PASSWORD|PASSWD|PASSPHRASE|APIKEY)|PASS|PWD|KEYS?|CREDENTIALS?|PRIVATE|SALT|DSN|WEBHOOK|AUTH)(?:_|$)/i;
const PUBLIC_NAME =
  /^(?:NEXT_PUBLIC|NUXT_PUBLIC|EXPO_PUBLIC|PUBLIC)_|_(?:PATH|FILE|TTL|ENABLED|EXPIRES_IN)$/;
const SECRET_VALUE =
  /:\/\/[^/\s]*:[^/\s]+@|[?&;](?:password|key|token|sig)=|-----BEGIN |^(?=.*\d)(?=.*[a-z])[\w+=.-]{32,}$/i;
const PLAIN_ADDRESS = /^https?:\/\/[\w.:-]+\/?$/;

export const belongsToApp = (name: string): boolean =>
  /^[A-Za-z_]\w*$/.test(name) && !NOT_THE_APPS.test(name);

/** By its name or its shape. A value too short to mask is never one. */
export const looksSecret = (name: string, value: string): boolean =>
  value.trim().length >= MIN_SECRET_CHARACTERS &&
  !PLAIN_ADDRESS.test(value) &&
  ((SECRET_NAME.test(name) && !PUBLIC_NAME.test(name)) || SECRET_VALUE.test(value));

const KEY_IN_PROSE =
  /\b(?!(?:INVALID|MISSING|EXPIRED|BAD|WRONG|NO|YOUR)_)[A-Z][A-Z0-9_]{0,60}_(?:(?:API|SECRET|ACCESS|PRIVATE)_KEY|SECRET|(?:API|ACCESS|AUTH|BOT)_TOKEN|DSN)\b/g;

/** The keys that a document names outright, such as STRIPE_SECRET_KEY. */
export const keysNamedIn = (text: string): string[] => [...new Set(text.match(KEY_IN_PROSE))];
