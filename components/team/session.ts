import { type Message, say } from '@/server/text/message';

const FAULTS: Record<number, Message> = {
  400: say('The address or the password is wrong.', '邮箱或密码不正确。'),
  401: say('The address or the password is wrong.', '邮箱或密码不正确。'),
  429: say('Too many tries. Wait a minute.', '尝试次数过多，请等待一分钟。'),
};
const UNREACHABLE: Message = say(
  'Signing in is not possible just now. Try again shortly.',
  '暂时无法登录，请稍后再试。',
);

/**
 * Goes on to the address that the answer gives, or else to `next`. Resolves to the fault, if there
 * is one.
 */
async function post(path: string, body: object, next: string): Promise<Message | null> {
  const response = await fetch(`/api/auth/${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  }).catch(() => undefined);
  if (!response?.ok) return FAULTS[response?.status ?? 0] ?? UNREACHABLE;
  location.assign(((await response.json()) as { url?: string }).url ?? next);
  return null;
}

/** Anyone can write the address that a sign-in returns to, so it must be one of ours. */
export const ownAddress = (next = '/'): string =>
  URL.canParse(next, location.origin) && new URL(next, location.origin).origin === location.origin
    ? new URL(next, location.origin).href
    : '/';

export const signInWithPassword = (email: string, password: string, next: string) =>
  post('sign-in/email', { email, password }, next);
export const signInWithOidc = (next: string) =>
  post(
    'sign-in/social',
    { provider: 'oidc', callbackURL: next, errorCallbackURL: '/sign-in' },
    next,
  );
export const signOut = () => post('sign-out', {}, '/sign-in');
