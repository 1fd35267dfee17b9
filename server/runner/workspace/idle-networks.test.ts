import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { findNetworkSupport } from '../../system/sandbox/network-support';
import { IdleNetworks } from './idle-networks';

const isShared = (await findNetworkSupport()).kind === 'shared';
const workspace = {};

const nodeIn = ({ entrance }, script) => [...entrance, process.execPath, '-e', script];
const reaches = async (network, port) => {
  const script = `require('node:net').connect(${port}, '127.0.0.1').resume().end()`;
  return !(await execa('nsenter', nodeIn(network, script), { reject: false })).failed;
};

async function inUse() {
  const host = net.createServer((socket) => socket.end());
  await once(host.listen(0, '127.0.0.1'), 'listening');
  const { port } = host.address();
  const networks = new IdleNetworks();
  const first = await networks.take(workspace);
  await first.connect([port]);
  onTestFinished(() => void host.close());
  async function next(from = workspace) {
    networks.putBack(workspace, first);
    const network = await networks.take(from);
    onTestFinished(() => Promise.all([network.close(), networks.closeAll()]));
    return network;
  }
  return { first, port, next };
}

describe.skipIf(isShared)("a workspace's network", () => {
  test('serves its next user, who gets none of the ports that were open', async () => {
    const { first, port, next } = await inUse();
    expect(await reaches(first, port)).toBe(true);

    const second = await next();
    expect(second).toBe(first);
    expect(await reaches(second, port)).toBe(false);
    await second.connect([port]);
    expect(await reaches(second, port)).toBe(true);
  });

  test('is not given to another workspace', async () => {
    const { first, next } = await inUse();
    expect(await next({})).not.toBe(first);
  });

  test('is replaced if something still listens in it', async () => {
    const { first, next } = await inUse();
    const script = "require('node:net').createServer().listen(3000, () => console.log())";
    const left = spawn('nsenter', nodeIn(first, script));
    onTestFinished(() => void left.kill());
    await once(left.stdout, 'data');

    expect(await next()).not.toBe(first);
  });

  test('is replaced if it has lost its way out', async () => {
    const { first, next } = await inUse();
    const devices = `/proc/${first.holder.pid}/net/dev`;
    first.pasta.release();
    await vi.waitFor(() => expect(fs.readFileSync(devices, 'utf8')).not.toContain('eth0'), 10_000);

    expect(await next()).not.toBe(first);
  });
});
