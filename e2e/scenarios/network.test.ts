import { once } from 'node:events';
import fs from 'node:fs/promises';
import http from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { scenario } from '../support/scenario';

// Some containers keep this device from ordinary users, and nothing can be installed to mend that.
const hasTun = await fs.access('/dev/net/tun', fs.constants.W_OK).then(
  () => true,
  () => false,
);

async function hostService() {
  const service = { visits: 0 };
  const server = http.createServer((_, response) => response.end(String(++service.visits)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(service, { port: server.address().port });
}

const visit = (port) =>
  `node -e "require('node:http').get('http://127.0.0.1:${port}', (r) => r.resume())"`;
const flowOf = (command) =>
  JSON.stringify({ name: 'flow', steps: [{ id: 'a', skill: 'shell', params: { command } }] });

describe.skipIf(!hasTun)('in a private network', () => {
  test('a port of the host is closed until the owner opens it, and a failure says how', async () => {
    const service = await hostService();
    const world = await scenario({
      config: { checks: { test: visit(service.port) } },
    });
    const closed = await world.start('setup', '--no-env').ended;
    expect(service.visits).toBe(0);
    expect(closed.stdout + closed.stderr).toContain(`harness setup --allow-port ${service.port}`);

    const open = await world.start('setup', '--no-env', '--allow-port', String(service.port)).ended;
    expect(service.visits).toBeGreaterThan(0);
    expect(open.stderr).toContain('The project is ready for a run.');
    expect(closed.stdout + open.stdout).not.toContain('Its branch');
  });

  test('a mirror on the loopback is reached, and link-local addresses have no route', async () => {
    const mirror = await hostService();
    const routes =
      'PATH=$PATH:/usr/sbin; ip rule del to 169.254.0.0/16 prohibit; ip rule; ip -6 route show default';
    const world = await scenario({
      env: { NPM_CONFIG_REGISTRY: `http://127.0.0.1:${mirror.port}/` },
      files: { 'flow.yaml': flowOf(`${visit(mirror.port)}; ${routes}`) },
    });
    const { outputs } = await world.harness('run', 'flow.yaml');
    expect(mirror.visits).toBe(1);
    expect(outputs.a.stdout).toMatch(/to 169\.254\.0\.0\/16 prohibit[^]*lookup main/);
    expect(outputs.a.stdout).not.toContain('default via');
  });
});
