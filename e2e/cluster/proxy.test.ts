import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import https from 'node:https';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { PROJECT_ROOT } from '../support/environment';
import { PASSWORD, enrol } from '../support/people';
import { lastingPort } from '../support/postgres';
import { startRunner } from '../support/runners';
import { latch, scenario, story, until } from '../support/scenario';

/** A real nginx, on the settings that the manual gives. Returns its certificate's file. */
function startNginx({ root }, port, upstream) {
  const at = (name) => path.join(root, name);
  execFileSync(
    'openssl',
    [
      'req',
      '-x509',
      '-newkey',
      'rsa:2048',
      '-nodes',
      '-subj',
      '/CN=proxy',
      '-addext',
      'subjectAltName=IP:127.0.0.1',
      '-keyout',
      at('key.pem'),
      '-out',
      at('cert.pem'),
    ],
    { stdio: 'ignore' },
  );
  const site = fs
    .readFileSync(path.join(PROJECT_ROOT, 'deploy/nginx.conf'), 'utf8')
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll('/etc/ssl/harness', root)
    .replace('http://127.0.0.1:7332', upstream);
  const folders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((kind) => `${kind}_temp_path ${at(kind)};`)
    .join(' ');
  fs.writeFileSync(
    at('nginx.conf'),
    `daemon off; master_process off; pid ${at('nginx.pid')}; events {} http { access_log off; ${folders}\n${site} }`,
  );
  const nginx = spawn('nginx', ['-e', 'stderr', '-c', at('nginx.conf')], {
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
    stdio: 'inherit',
  });
  onTestFinished(() => void nginx.kill('SIGKILL'));
  return at('cert.pem');
}

test('behind nginx with TLS: signing in, a limit for each client, a remote runner and live logs', async () => {
  const go = latch();
  const coder = async (call) => {
    call.print('first words\n');
    await go;
    return call.honest();
  };
  const port = await lastingPort();
  const url = `https://127.0.0.1:${port}`;
  const env = { HARNESS_URL: url, HARNESS_PROXIES: '127.0.0.1', HARNESS_LOCAL_RUNNER: 'off' };
  const world = await scenario({
    stories: [story('A')],
    roles: { coder },
    env,
    config: { gates: { plan: false, delivery: false } },
  });
  const server = await world.serve();
  expect(new URL(server.link).origin).toBe(url);
  const certificate = startNginx(world, port, server.url);

  async function send(target, { from = '127.0.0.2', body, headers } = {}) {
    const options = {
      ca: fs.readFileSync(certificate),
      agent: false,
      localAddress: from,
      method: body ? 'POST' : 'GET',
      headers: { origin: url, 'content-type': 'application/json', ...headers },
    };
    return (
      await once(https.request(url + target, options).end(JSON.stringify(body)), 'response')
    )[0];
  }
  await until(() =>
    send('/healthz').then(
      ({ statusCode }) => statusCode === 200,
      () => false,
    ),
  );
  const { projectId, runId } = await server.startRun();
  const email = await enrol(server, projectId, 'viewer', 'viewer');

  const guesses = Array.from({ length: 12 }, (_, index) =>
    send('/api/auth/sign-in/email', {
      from: '127.0.0.3',
      body: { email, password: 'a wrong password' },
      headers: { 'x-forwarded-for': `192.0.2.${index}` },
    }),
  );
  expect((await Promise.all(guesses)).filter(({ statusCode }) => statusCode === 429)).toHaveLength(
    2,
  );
  const [cookie, pageKey] = (
    await send('/api/auth/sign-in/email', { body: { email, password: PASSWORD } })
  ).headers['set-cookie'];
  expect(cookie).toMatch(/HttpOnly; Secure/);
  const headers = { cookie: [cookie, pageKey].map((each) => each.split(';')[0]).join('; ') };
  expect(
    (
      await send('/api/trpc/account.update', {
        body: { name: 'x' },
        headers: { ...headers, origin: 'https://127.0.0.1:5173' },
      })
    ).statusCode,
  ).toBe(403);

  await startRunner(world, { ...server, url }, 'far', {
    env: { NODE_EXTRA_CA_CERTS: certificate, GIT_SSL_CAINFO: certificate },
  });
  const { id: attemptId } = await until(async () =>
    (await server.api.overview.attempts.query({ runId })).find((attempt) =>
      attempt.path.endsWith('/code'),
    ),
  );
  let heard = '';
  const stream = await send(
    `/api/trpc/runs.log?input=${encodeURIComponent(JSON.stringify({ runId, attemptId }))}`,
    { headers },
  );
  stream.on('error', () => undefined).on('data', (bytes) => (heard += bytes));
  await until(() => heard.includes('first words'), 'the log, while the agent is still at work');
  go.open();
  await server.untilRun(runId, ({ status }) => status === 'done');
});
