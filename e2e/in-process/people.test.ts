import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { setPassword } from '../../server/control/people/people';
import { supplyGitTokens } from '../../server/control/projects/git-token';
import { fetchTip } from '../../server/control/projects/origin-tip';
import { getProject } from '../../server/control/projects/projects';
import { inProcess, story } from '../support/in-process';

async function project(options) {
  const world = await inProcess(options);
  const { id: projectId } = await world.addProject({ name: 'Shop' });
  const log = async () => (await world.api.people.wholeAuditLog.query({})).entries.toReversed();
  return { ...world, projectId, log };
}

test('the audit log says who approved what, and how far that went', async () => {
  const config = { gates: { plan: false }, reviews: { delivery: { approvals: 2 } } };
  const world = await project({ stories: [story('A')], config });
  const { runId } = await world.startRun(world.storyList, { title: 'Cart' });
  const { requests } = await world.untilRun(runId, ({ status }) => status === 'waiting');
  for (const name of ['ann', 'bo']) {
    const person = await world.join(world.projectId, name, 'member');
    await person.runs.decide.mutate({
      runId,
      requestId: requests[0].id,
      decision: { kind: 'approved' },
    });
  }
  const about = { project: 'Shop', runId, path: 'accept' };
  expect((await world.log()).slice(-2)).toMatchObject([
    {
      ...about,
      email: 'ann@example.com',
      sentence: { en: 'approved the delivery of Cart (1 of 2)' },
    },
    {
      ...about,
      email: 'bo@example.com',
      sentence: { en: 'approved the delivery of Cart (2 of 2)' },
    },
  ]);
});

test('the audit log shows what a change of settings changed, but no password', async () => {
  const { api, projectId, log } = await project({ runner: false });
  await api.projects.update.mutate({ projectId, config: { slots: 2, checks: { test: 'a' } } });
  const preview_login = { user: 'demo', password: 'made-up' };
  await api.projects.update.mutate({
    projectId,
    config: { slots: 2, checks: { test: 'true' }, preview_login },
  });

  expect((await log()).at(-1).changes).toEqual([
    { key: 'checks.test', from: 'a', to: 'true' },
    { key: 'preview_login.user', to: '…' },
    { key: 'preview_login.password', to: '…' },
  ]);
});

test('the audit log names what was revoked, removed and deleted', async () => {
  const { api, projectId, log, join } = await project({ runner: false });
  await join(projectId, 'ann', 'member');
  const { id: tokenId } = await api.account.createToken.mutate({ name: 'CI', role: 'member' });
  await api.account.revokeToken.mutate({ tokenId });
  await api.people.setRole.mutate({ projectId, email: 'ann@example.com', role: null });
  await api.upkeep.delete.mutate({ projectId });

  expect((await log()).slice(-3).map(({ sentence }) => sentence.en)).toEqual([
    'revoked the API token CI',
    'removed ann@example.com from Shop',
    'deleted the project Shop',
  ]);
});

test('someone who is in the project cannot be invited into another role', async () => {
  const { api, projectId, join } = await project({ runner: false });
  await join(projectId, 'ann', 'admin');
  const again = api.people.invite.mutate({ projectId, email: 'ann@example.com', role: 'viewer' });
  await expect(again).rejects.toThrow('already in this project');
});

test('a working runner is replaced only when that is confirmed', async () => {
  const { api, control } = await project({ runner: false });
  await api.fleet.add.mutate({ name: 'gpu' });
  await control.db.runner.updateMany({ data: { version: '1.0.0' } });

  await expect(api.fleet.add.mutate({ name: 'gpu' })).rejects.toThrow('There is already a runner');
  expect(await api.fleet.add.mutate({ name: 'gpu', replace: true })).toHaveProperty('token');
});

test("the owner's first password needs no fresh sign-in, and the next one does", async () => {
  const { api, control } = await project({ runner: false });
  const { id } = await api.system.me.query();
  const set = () => setPassword(control, id, { id: 'old', createdAt: 0 }, 'correct horse battery');
  await set();
  await expect(set()).rejects.toThrow('Sign out and in again');
});

test('a database in .env is imported only when the owner names it', async () => {
  const { api, projectId, join } = await project({ runner: false });
  const text = 'GREETING=hello\nDATABASE_URL=postgres://localhost/dev\nCOPY=${DATABASE_URL}';
  const names = async () => (await api.variables.list.query({ projectId })).map(({ name }) => name);

  const said = await api.repository.importEnv.mutate({ projectId, text });
  expect([await names(), said.at(-1).en]).toEqual([
    ['GREETING'],
    expect.stringContaining('services:'),
  ]);

  const choice = { projectId, text, chosen: ['DATABASE_URL'] };
  const admin = await join(projectId, 'ann', 'admin');
  await expect(admin.repository.importEnv.mutate(choice)).rejects.toThrow('Only the owner');
  await api.repository.importEnv.mutate(choice);
  expect(await names()).toEqual(['DATABASE_URL', 'GREETING']);
  expect(await api.repository.ports.query({ projectId })).toEqual([5432]);
});

test("a token in a project's URL is shown nowhere, also after an upgrade, and git still sends it", async () => {
  const world = await inProcess({ runner: false });
  const { api, control, root } = world;
  world.git('clone', '--bare', '.', `${root}/shop.git`);
  world.git('--git-dir', `${root}/shop.git`, 'update-server-info');
  const forge = http.createServer(({ url, headers }, response) => {
    if (headers.authorization !== `Basic ${btoa('bot:made-up-token')}`) {
      return response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    }
    fs.readFile(root + url.split('?')[0], (fault, bytes) =>
      response.writeHead(fault ? 404 : 200).end(bytes),
    );
  });
  await once(forge.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => forge.close().closeAllConnections());
  const host = `127.0.0.1:${forge.address().port}`;
  const location = `http://bot:made-up-token@${host}/shop.git`;

  async function expectHidden(projectId) {
    const shown = await Promise.all([
      api.projects.list.query(),
      api.projects.setup.query({ projectId }),
      api.variables.list.query({ projectId }),
      api.people.wholeAuditLog.query({}),
      control.db.project.findMany(),
    ]);
    expect(JSON.stringify(shown)).not.toContain('made-up-token');
    expect(await fetchTip(control, await getProject(control, projectId), 'main')).toBe(
      world.git('rev-parse', 'main'),
    );
  }
  await supplyGitTokens(control);
  const { id } = await world.addProject({ location });
  await expectHidden(id);

  await control.db.variable.deleteMany();
  await control.db.project.update({ where: { id }, data: { location } });
  await supplyGitTokens(control);
  await expectHidden(id);
});
