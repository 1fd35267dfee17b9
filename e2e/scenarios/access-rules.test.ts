import { expect, test } from 'vitest';
import { appRouter } from '../../server/api/router';
import { ROUTES } from '../../server/api/routes';
import { call, followLink, signedInAs } from '../support/people';
import { scenario, story } from '../support/scenario';

const procedures = Object.entries(appRouter._def.procedures).map(([path, { _def }]) => ({
  path,
  type: _def.type,
  rule: _def.meta?.rule,
}));
const RANK = { viewer: 1, member: 2, admin: 3 };

/** Written apart from the product's own checks: 401, 403, or nothing where the caller may pass. */
function expectedRefusal(rule, caller) {
  if (rule.who === 'anyone') return undefined;
  if (rule.who === 'runner') return caller.isRunner ? undefined : 401;
  if (!caller.isUser) return 401;
  if (rule.who === 'user') return undefined;
  if (rule.who === 'person') return caller.isToken ? 403 : undefined;
  if (rule.who === 'owner') return 403;
  return RANK[caller.role] >= RANK[rule.role] ? undefined : 403;
}

/** A stream answers 200 and then either its first event or its refusal. */
async function subscribe(url, headers, path, input) {
  const response = await fetch(
    `${url}/api/trpc/${path}?input=${encodeURIComponent(JSON.stringify(input))}`,
    { headers },
  );
  const text = await response.text();
  return { status: Number(/"httpStatus":(\d+)/.exec(text)?.[1] ?? response.status) };
}

test('every procedure and route has a rule, and few are open to anyone', () => {
  expect(procedures.filter(({ rule }) => !rule).map(({ path }) => path)).toEqual([]);
  expect(ROUTES.filter(({ rule, pattern, example }) => !rule || !pattern.test(example))).toEqual(
    [],
  );
  expect(procedures.filter(({ rule }) => rule.who === 'anyone').map(({ path }) => path)).toEqual([
    'account.signInOptions',
    'people.readInvitation',
    'people.join',
  ]);
});

test('every procedure, subscription and route keeps to its rule, for every kind of caller', async () => {
  const world = await scenario({ stories: [story('A')] });
  const server = await world.serve();
  const { url, api } = server;
  const { projectId, runId } = await server.startRun();
  await server.untilRun(runId, ({ status }) => status === 'waiting');
  const other = await api.projects.add.mutate({ source: 'empty', name: 'Other' });
  const owner = await followLink(url, server.link);
  const tokenOf = async (scope) => ({
    authorization: `Bearer ${(await owner.mutate('account.createToken', { name: 'script', ...scope })).data.token}`,
  });
  const person = async (project, name, role) =>
    (await signedInAs(server, project, name, role)).headers;

  const callers = {
    stranger: { headers: {} },
    'made-up token': { headers: { authorization: 'Bearer harness_made-up' } },
    runner: {
      isRunner: true,
      headers: {
        authorization: `Bearer ${(await api.fleet.add.mutate({ name: 'runner' })).token}`,
      },
    },
    viewer: { isUser: true, role: 'viewer', headers: await person(projectId, 'viewer', 'viewer') },
    member: { isUser: true, role: 'member', headers: await person(projectId, 'member', 'member') },
    admin: { isUser: true, role: 'admin', headers: await person(projectId, 'admin', 'admin') },
    'member of another project': {
      isUser: true,
      headers: await person(other.id, 'outsider', 'member'),
    },
    "owner's token for reading": {
      isUser: true,
      isToken: true,
      role: 'viewer',
      headers: await tokenOf({ role: 'viewer' }),
    },
    "owner's token for another project": {
      isUser: true,
      isToken: true,
      headers: await tokenOf({ role: 'admin', projectId: other.id }),
    },
  };

  const faults = [];
  for (const [name, caller] of Object.entries(callers)) {
    const judge = (what, refusal, status) =>
      (refusal ? status === refusal : status !== 401 && status !== 403) ||
      faults.push(`${what} gave ${name} ${status}`);
    for (const { path, type, rule } of procedures) {
      const refusal = expectedRefusal(rule, caller);
      // Those who may are only asked to read: a change could take the run away from the callers
      // after them.
      if (!refusal && type !== 'query') continue;
      // A role in one's own project must not open another's run.
      const input = { runId, projectId: rule.who === 'run' ? other.id : projectId };
      const { status, data } = await (type === 'subscription'
        ? subscribe(url, caller.headers, path, input)
        : call(url, caller.headers, type, path, input));
      judge(path, refusal, status);
      if (
        !caller.role &&
        [projectId, runId].some((id) => JSON.stringify(data ?? '').includes(id))
      ) {
        faults.push(`${path} showed the project to ${name}`);
      }
    }
    for (const { example, rule } of ROUTES) {
      const response = await fetch(
        url + example.replace('RUN', runId).replace('PROJECT', projectId),
        { headers: caller.headers },
      );
      await response.arrayBuffer();
      if (rule.who !== 'anyone') judge(example, expectedRefusal(rule, caller), response.status);
    }
  }
  expect(faults).toEqual([]);
  expect((await api.runs.get.query({ runId })).status).toBe('waiting');
});
