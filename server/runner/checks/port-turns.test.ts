import { once } from 'node:events';
import net from 'node:net';
import getPort from 'get-port';
import { expect, onTestFinished, test, vi } from 'vitest';
import { withoutPortCollisions } from './port-turns';

test("on the host's network, checks that collide on a port take turns and all pass", async () => {
  vi.stubEnv('HARNESS_SANDBOX', 'off');
  onTestFinished(() => void vi.unstubAllEnvs());
  const port = await getPort();
  const collided = Promise.withResolvers();
  async function listen() {
    const server = net.createServer().listen(port, '127.0.0.1');
    const fault = await once(server, 'listening').then(() => undefined, String);
    if (fault) collided.resolve();
    await collided.promise;
    await new Promise((resolve) => server.close(resolve));
    return { exitCode: fault ? 1 : 0, output: fault ?? '', tests: [] };
  }
  const attempt = { job: { projectId: 'shop' }, log: { note() {} } };

  const checks = await Promise.all([1, 2, 3].map(() => withoutPortCollisions(attempt, listen)));
  expect(checks.map(({ exitCode }) => exitCode)).toEqual([0, 0, 0]);
});
