import { once } from 'node:events';
import http from 'node:http';
import { expect, latch, story, test } from './fixtures';

test('when the server goes away the page says so, and the feed goes on with no gap or repeat', async ({
  page,
  ownDashboard,
  faults,
}) => {
  const designing = latch();
  const released = latch();
  const { world, server } = await ownDashboard({
    stories: [story('A')],
    config: { gates: { plan: false, design: true } },
    roles: {
      designer: async (call) => {
        designing.open();
        await released;
        return call.honest();
      },
    },
  });
  const { runId } = await server.startRun();
  await designing;
  await page.goto(`${server.url}/runs/${runId}?view=feed`);
  const feed = page.getByRole('tabpanel', { name: 'Activity' });
  await expect(feed).toContainText('A · DesignStarted');

  server.child.kill('SIGKILL');
  await server.ended;
  await expect(page.getByText('The connection to the server was lost')).toBeVisible();
  await expect(feed).toContainText('The connection dropped');

  // A server that is starting, or a proxy in front of it, answers 503.
  const refused = new Set();
  await page.route('**/api/trpc/runs.{events,anyChanged}*', (route) => {
    const { pathname } = new URL(route.request().url());
    if (refused.has(pathname)) return route.continue();
    refused.add(pathname);
    return route.fulfill({ status: 503 });
  });
  await expect.poll(() => refused.size).toBe(2);

  world.env.HARNESS_PORT = new URL(server.url).port;
  await world.serve();
  released.open();
  await expect(page.getByRole('link', { name: /Review the design/ })).toBeVisible();
  await expect(feed).toContainText('Waiting for a person');
  await expect(page.getByText(/The connection/)).toHaveCount(0);
  await expect(feed).toContainText('RunNeeds you');
  const lines = () => feed.getByRole('listitem').allTextContents();
  const resumed = await lines();

  // The browser logs each try at the absent server.
  faults.splice(0, Infinity, ...faults.filter((fault) => !/net::ERR_|status of 503/.test(fault)));
  await page.reload();
  await expect.poll(lines).toEqual(resumed);
});

test('a log whose connection is cut says so, and goes on with no gap or repeat', async ({
  page,
  dashboard,
  faults,
}) => {
  const designing = latch();
  const { server } = await dashboard({
    stories: [story('A')],
    config: { gates: { plan: false } },
    roles: {
      designer: (call) => {
        designing.open(call);
        return call.gone;
      },
    },
  });
  const { runId } = await server.startRun();
  const designer = await designing;

  // The log alone goes through a relay, so that its connection can be cut while the agent goes on.
  const sockets = new Set();
  let isDown = false;
  const relay = http.createServer((request, response) => {
    if (isDown) return request.socket.destroy();
    sockets.add(request.socket);
    const headers = {
      authorization: `Bearer ${server.token}`,
      'last-event-id': request.headers['last-event-id'] ?? [],
    };
    const onward = http.get(server.url + request.url, { headers }, (answer) =>
      answer
        .on('error', () => undefined)
        .pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    response.on('close', () => onward.destroy());
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  await page.route('**/api/trpc/runs.log*', (route) =>
    route.continue({
      url: route.request().url().replace(server.url, `http://127.0.0.1:${relay.address().port}`),
    }),
  );

  const log = page.getByRole('log');
  await page.goto(`${server.url}/runs/${runId}?view=logs`);
  designer.print('one\ntw');
  await expect(log).toContainText(/one\d+tw$/);
  isDown = true;
  for (const socket of sockets) socket.destroy();
  await expect(page.getByText('The connection dropped')).toBeVisible();
  designer.print('o\nthree\n');
  isDown = false;
  await expect(page.getByText('The connection dropped')).toBeHidden();
  designer.print('four\n');
  await expect(log).toContainText('four');
  expect((await log.textContent()).match(/(?<![a-z])(?:one|two|three|four)(?![a-z])/g)).toEqual([
    'one',
    'two',
    'three',
    'four',
  ]);
  faults.splice(0, Infinity, ...faults.filter((fault) => !fault.includes('net::ERR_')));
  await page.close();
  relay.close().closeAllConnections();
});
