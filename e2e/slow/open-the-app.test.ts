import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { WITH_APP } from '../support/app';
import { inProcess } from '../support/in-process';
import { signedInAs } from '../support/people';
import { startRunner } from '../support/runners';
import { scenario, story, until } from '../support/scenario';

/** It goes to the loopback, whatever the name. With `port`, it plays a proxy in front of that. */
async function visit(address, { body, port = new URL(address).port, ...headers } = {}) {
  const { host, pathname, search } = new URL(address);
  const options = {
    host: '127.0.0.1',
    port,
    path: pathname + search,
    headers: { host, ...headers },
  };
  const request = http.request({ ...options, method: body ? 'POST' : 'GET' }).end(body);
  const [response] = await once(request, 'response');
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

async function enter(link, port) {
  const { headers } = await visit(link, { port });
  const [cookie] = headers['set-cookie'][0].split(';');
  return (path, more) =>
    visit(new URL(path, link), {
      ...more,
      port,
      cookie: [cookie, more?.cookie ?? []].flat().join('; '),
    });
}

async function atTheGate({ remote = false } = {}) {
  const env = remote
    ? { HARNESS_LOCAL_RUNNER: 'off', HARNESS_APPS_URL: 'https://apps.example.test' }
    : {};
  const world = await scenario({ ...WITH_APP, env, stories: [story('A'), story('B', ['A'])] });
  const server = await world.serve();
  if (remote) await startRunner(world, server, 'far');
  const { runId, projectId } = await server.startRun();
  await server.untilRun(runId, ({ status }) => status === 'waiting');
  const { apps } = server.api;
  async function open(path) {
    const { id } = await apps.open.mutate({ runId, path });
    return { id, link: await until(() => apps.link.query({ runId: id })) };
  }
  return { server, projectId, open };
}

test("a remote runner serves the run's commit or a story's, seeded, and carries large bodies", async () => {
  const { server, open } = await atTheGate({ remote: true });
  const { port } = new URL(server.url);
  const { id, link } = await open();
  expect(new URL(link).origin).toBe(`https://app-${id}.apps.example.test`);
  const ofRun = await enter(link, port);
  const ofStory = await enter((await open('stories/A')).link, port);
  expect(String((await ofRun('/')).body)).toBe('<h1>Seeded: A.js B.js sum.js</h1>');
  expect(String((await ofStory('/')).body)).toBe('<h1>Seeded: A.js sum.js</h1>');

  const bodies = [1, 2, 3].map(() => randomBytes(3_000_000));
  const echoes = await Promise.all(bodies.map((body) => ofRun('/echo', { body })));
  expect(echoes.map(({ body }, index) => body.equals(bodies[index]))).toEqual([true, true, true]);
});

test('an app lets in only who may see the run, and learns nothing of their sign-in', async () => {
  const { server, projectId, open } = await atTheGate();
  const { id } = await open();
  const viewer = await signedInAs(server, projectId, 'viewer', 'viewer');
  const { data: link } = await viewer.query('apps.link', { runId: id });
  const { origin } = new URL(link);
  const asViewer = await enter(link);

  expect((await visit(link)).status).toBe(401);
  expect((await visit(origin, viewer.headers)).status).toBe(401);
  expect((await asViewer('/', { origin: 'http://app-other.localhost' })).status).toBe(401);
  const { body } = await asViewer('/headers', { cookie: `${viewer.headers.cookie}; own=1` });
  expect(JSON.parse(body).cookie).toBe('own=1');
  expect((await asViewer('/away')).headers.location).toBe(`${origin}/there`);

  await server.api.people.remove.mutate({ projectId, email: 'viewer@example.com' });
  expect((await asViewer('/')).status).toBe(401);
});

async function openedInProcess(config) {
  const world = await inProcess({
    ...WITH_APP,
    config: { ...WITH_APP.config, ...config },
    stories: [story('A')],
  });
  world.control.appsUrl = 'http://localhost';
  const { runId, projectId } = await world.startRun();
  return { world, runId, projectId, ...(await world.api.apps.open.mutate({ runId })) };
}

test('an app that nobody uses stops', async () => {
  const { world, id } = await openedInProcess();
  await until(() => world.api.apps.link.query({ runId: id }));
  await world.sleep(16 * 60_000);
  expect(await world.untilRun(id, ({ status }) => status !== 'running')).toMatchObject({
    status: 'done',
  });
  expect(await world.api.apps.link.query({ runId: id })).toBeNull();
});

test('an open app does not keep its project from being archived', async () => {
  const { world, id, runId, projectId } = await openedInProcess();
  await until(() => world.api.apps.link.query({ runId: id }));
  await world.finish(runId);
  await world.api.upkeep.archive.mutate({ projectId, archived: true });
  expect(await world.api.runs.get.query({ runId: id })).toMatchObject({ status: 'done' });
});

test('an app that does not start says why', async () => {
  const { world, id } = await openedInProcess({ preview: 'echo No database; exit 1' });
  const { reason } = await world.untilRun(id, ({ status }) => status === 'blocked');
  expect(reason.en).toContain('No database');
});
