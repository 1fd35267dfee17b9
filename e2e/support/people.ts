import { connect } from '../../server/system/api-client';

export const PASSWORD = 'correct horse battery';

const cookiesOf = (response) =>
  response.headers
    .getSetCookie()
    .map((cookie) => cookie.split(';')[0])
    .join('; ');

/** Calls a procedure over plain HTTP, and gives the status with the data or the error's message. */
export async function call(url, headers, type, path, input) {
  const response =
    type === 'mutation'
      ? await fetch(`${url}/api/trpc/${path}`, {
          method: 'POST',
          headers: { 'content-type': 'application/json', ...headers },
          body: JSON.stringify(input ?? {}),
        })
      : await fetch(
          `${url}/api/trpc/${path}?input=${encodeURIComponent(JSON.stringify(input ?? {}))}`,
          { headers },
        );
  const { result, error } = await response.json();
  return { status: response.status, data: result?.data, message: error?.message };
}

export function browserOf(url, cookie) {
  const headers = { cookie, origin: url };
  return {
    headers,
    query: (path, input) => call(url, headers, 'query', path, input),
    mutate: (path, input) => call(url, headers, 'mutation', path, input),
  };
}

export async function signIn(url, email, password = PASSWORD) {
  const headers = { 'content-type': 'application/json', origin: url };
  const response = await fetch(`${url}/api/auth/sign-in/email`, {
    method: 'POST',
    headers,
    body: JSON.stringify({ email, password }),
  });
  return { status: response.status, ...browserOf(url, cookiesOf(response)) };
}

export const followLink = async (url, link) =>
  browserOf(url, cookiesOf(await fetch(link, { redirect: 'manual' })));

/** Invites `name`@example.com, who joins with a password. */
export async function enrol({ api, url }, projectId, name, role) {
  const email = `${name}@example.com`;
  const { link } = await api.people.invite.mutate({ projectId, email, role });
  await connect({ url, token: 'none' }).people.join.mutate({
    token: new URL(link).hash.slice(1),
    name,
    password: PASSWORD,
  });
  return email;
}

export const signedInAs = async (server, projectId, name, role) =>
  signIn(server.url, await enrol(server, projectId, name, role));
