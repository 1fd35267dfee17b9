import { expect, test } from 'vitest';
import { PASSWORD, browserOf, call, followLink, signIn, signedInAs } from '../support/people';
import { scenario, story } from '../support/scenario';

const tokenIn = ({ link }) => new URL(link).hash.slice(1);

async function openStream(url, { headers }, runId) {
  const response = await fetch(
    `${url}/api/trpc/runs.changed?input=${encodeURIComponent(JSON.stringify({ runId }))}`,
    { headers },
  );
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let text = ''; !/data: \d+/.test(text);) text += (await reader.read()).value;
  async function drain() {
    while (!(await reader.read()).done);
  }
  return { cut: drain().catch(() => undefined) };
}

test('people come in by invitation only, and leave with their sign-ins, tokens and streams', async () => {
  const world = await scenario({ stories: [story('A')] });
  const server = await world.serve();
  const { url, api } = server;
  const { projectId, runId } = await server.startRun();
  const stranger = (path, input) => call(url, {}, 'mutation', path, input);

  expect((await (await followLink(url, server.link)).query('system.me')).data.isOwner).toBe(true);
  expect((await (await followLink(url, server.link)).query('system.me')).status).toBe(401);
  expect(
    (await (await followLink(url, (await world.harness('link')).url)).query('system.me')).data
      .isOwner,
  ).toBe(true);
  for (const path of ['sign-up/email', 'sign-in/magic-link', 'update-user']) {
    expect((await fetch(`${url}/api/auth/${path}`, { method: 'POST' })).status).toBe(404);
  }

  const token = tokenIn(
    await api.people.invite.mutate({ projectId, email: 'Admin@Example.com', role: 'admin' }),
  );
  expect((await stranger('people.join', { token, name: 'admin', password: 'short' })).status).toBe(
    400,
  );
  expect((await stranger('people.join', { token, name: 'admin', password: PASSWORD })).status).toBe(
    200,
  );
  expect((await stranger('people.join', { token, name: 'admin', password: PASSWORD })).status).toBe(
    404,
  );
  const admin = await signIn(url, 'admin@example.com');
  const member = await signedInAs(server, projectId, 'member', 'member');

  const another = await api.projects.add.mutate({ source: 'empty' });
  const forExisting = tokenIn(
    await api.people.invite.mutate({
      projectId: another.id,
      email: 'member@example.com',
      role: 'viewer',
    }),
  );
  expect(
    (await stranger('people.join', { token: forExisting, name: 'x', password: 'another password' }))
      .status,
  ).toBe(403);
  expect((await admin.mutate('projects.update', { projectId, reference: world.root })).status).toBe(
    403,
  );

  for (const origin of ['http://127.0.0.1:5173', 'https://other.example', 'null']) {
    expect(
      (
        await fetch(`${url}/api/trpc/projects.update`, {
          method: 'POST',
          headers: { ...admin.headers, origin, 'content-type': 'application/json' },
          body: JSON.stringify({ projectId, name: 'Changed' }),
        })
      ).status,
    ).toBe(403);
  }
  // A program on another port of this host is sent the session's cookie, and nothing else.
  const stolen = browserOf(url, admin.headers.cookie.split(';')[0]);
  expect((await stolen.mutate('projects.update', { projectId, name: 'Changed' })).status).toBe(401);
  expect((await stolen.query('runs.get', { runId })).status).toBe(401);
  const download = async (query) =>
    (
      await fetch(`${url}/api/runs/${runId}/files/export.jsonl?${query}`, {
        headers: stolen.headers,
      })
    ).status;
  expect([await download(''), await download(admin.headers.cookie.split('; ')[1])]).toEqual([
    401, 200,
  ]);
  expect((await api.projects.get.query({ projectId })).name).toBe('repo');

  const apiToken = (await member.mutate('account.createToken', { name: 'laptop', role: 'admin' }))
    .data.token;
  const script = { headers: { authorization: `Bearer ${apiToken}` } };
  expect((await call(url, script.headers, 'query', 'system.me')).data.roles).toEqual({
    [projectId]: 'member',
  });
  const streams = await Promise.all(
    [member, script].map((caller) => openStream(url, caller, runId)),
  );
  await api.people.remove.mutate({ email: 'member@example.com' });
  await Promise.all(streams.map(({ cut }) => cut));
  for (const { headers } of [member, script]) {
    expect((await call(url, headers, 'query', 'system.me')).status).toBe(401);
  }

  const pending = tokenIn(
    (await admin.mutate('people.invite', { projectId, email: 'friend@example.com', role: 'admin' }))
      .data,
  );
  const adminStream = await openStream(url, admin, runId);
  await api.people.setRole.mutate({ projectId, email: 'admin@example.com', role: null });
  await adminStream.cut;
  expect((await admin.query('runs.get', { runId })).status).toBe(403);
  expect(
    (await stranger('people.join', { token: pending, name: 'friend', password: PASSWORD })).status,
  ).toBe(404);

  const reset = await followLink(
    url,
    (await api.people.signInLink.mutate({ email: 'admin@example.com' })).link,
  );
  expect((await admin.query('system.me')).status).toBe(200);
  expect((await signIn(url, 'admin@example.com')).status).toBe(200);
  expect(
    (await reset.mutate('account.setPassword', { password: 'a brand new password' })).status,
  ).toBe(200);
  expect((await admin.query('system.me')).status).toBe(401);
  expect((await signIn(url, 'admin@example.com', 'a brand new password')).status).toBe(200);

  await api.variables.set.mutate({ projectId, name: 'KEY', value: 'a made-up key' });
  await api.repository.importEnv.mutate({ projectId, text: 'OTHER_KEY="a made-up key"' });
  const { entries } = await api.people.wholeAuditLog.query({});
  expect(entries).toContainEqual(
    expect.objectContaining({
      actorName: 'Owner',
      action: 'people.remove',
      details: { email: 'member@example.com' },
    }),
  );
  expect(entries).toContainEqual(
    expect.objectContaining({ actorName: 'admin', action: 'people.invite', projectId }),
  );
  for (const secret of [PASSWORD, 'a brand new password', 'a made-up key', token, apiToken]) {
    expect(JSON.stringify(entries)).not.toContain(secret);
  }

  const statuses = [];
  for (let tries = 0; tries < 11; tries++) {
    statuses.push((await signIn(url, 'admin@example.com', 'a wrong password')).status);
  }
  expect([statuses[0], statuses.at(-1)]).toEqual([401, 429]);
});

test('a gate waits for its reviewers, one of whom decides from the command line of another machine', async () => {
  const reviews = {
    plan: { reviewers: ['first@example.com', 'second@example.com'] },
    delivery: { approvals: 3 },
  };
  const world = await scenario({ stories: [story('A')], config: { reviews } });
  const server = await world.serve();
  const { url, api } = server;
  const { id: projectId } = await api.projects.add.mutate({
    source: 'existing',
    location: world.repo,
  });
  const [first, second, third] = await Promise.all(
    ['first', 'second', 'third'].map((name) => signedInAs(server, projectId, name, 'member')),
  );
  const { id: tokenId, token } = (
    await second.mutate('account.createToken', { name: 'laptop', role: 'member', projectId })
  ).data;
  const laptop = await scenario({
    stories: [story('A')],
    env: { HARNESS_SERVER: url, HARNESS_TOKEN: token },
  });

  const { code, run: runId } = await laptop.harness(
    'run',
    laptop.storyList,
    '--repo',
    'repo',
    '--no-wait',
  );
  expect(code).toBe(3);
  const gate = async () => (await api.runs.get.query({ runId })).requests[0];
  const decide = async (person, decision = {}) =>
    person.mutate('runs.decide', {
      runId,
      requestId: (await gate()).id,
      decision: { kind: 'approved', ...decision },
    });

  expect((await decide(third)).message).toMatch(
    /for first@example.com, second@example.com to decide/,
  );
  expect((await decide(third, { kind: 'rejected', text: 'No' })).status).toBe(403);
  expect((await decide(third, { override: true })).status).toBe(403);
  await decide(first);
  await decide(first);
  expect(await gate()).toMatchObject({
    path: 'plan',
    review: { needed: 2, approvals: [{ name: 'first' }] },
  });
  expect((await laptop.harness('approve', runId)).code).toBe(0);

  await server.untilRun(runId, ({ requests }) => requests[0]?.path === 'accept');
  expect((await third.mutate('steering.deliver', { runId })).status).toBe(403);
  await decide(third);
  expect((await gate()).review).toMatchObject({ needed: 3, approvals: [{ name: 'third' }] });
  await world.harness('approve', runId, '--override');
  await server.untilRun(runId, ({ status }) => status === 'done');

  const decisions = (await api.people.auditLog.query({ projectId })).entries
    .filter(({ action }) => action === 'runs.decide')
    .reverse();
  expect(decisions.map(({ actorName, tokenName }) => [actorName, tokenName])).toEqual([
    ['first', null],
    ['first', null],
    ['second', 'laptop'],
    ['third', null],
    ['Owner', null],
  ]);
  expect(decisions.at(-1).details.decision).toEqual({ kind: 'approved', override: true });

  await second.mutate('account.revokeToken', { tokenId });
  expect(await laptop.harness('resume')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('does not accept HARNESS_TOKEN'),
  });
});
