import { once } from 'node:events';
import net from 'node:net';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { findNetworkSupport } from './network-support';
import { PrivateNetwork } from './private-network';

const BYTES = 40_000_000;
const isShared = (await findNetworkSupport()).kind === 'shared';

test.skipIf(isShared)(
  'a large transfer passes whole through a forwarded port, both ways',
  async () => {
    const echo = net.createServer({ allowHalfOpen: true }, (socket) => socket.pipe(socket));
    await once(echo.listen(0, '127.0.0.1'), 'listening');
    const network = await PrivateNetwork.open();
    onTestFinished(() => network.close().then(() => void echo.close()));
    const { port } = echo.address();
    await network.connect([port]);
    const client = `let bytes = 0;
    require('node:net').connect(${port}, '127.0.0.1').end(Buffer.alloc(${BYTES}))
      .on('data', ({ length }) => (bytes += length)).on('end', () => console.log(String(bytes)));`;

    const { stdout } = await execa('nsenter', [
      ...network.entrance,
      process.execPath,
      '-e',
      client,
    ]);

    expect(Number(stdout)).toBe(BYTES);
  },
);
