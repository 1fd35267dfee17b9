// A scripted `cli` agent. The script is in the test, which this process asks what to do.
import { spawnSync } from 'node:child_process';
import net from 'node:net';
import readline from 'node:readline';
import { text } from 'node:stream/consumers';

const socket = net.connect(Number(process.argv[2]), '127.0.0.1');
const send = (message) => socket.write(`${JSON.stringify(message)}\n`);
send({
  env: process.env,
  cwd: process.cwd(),
  pid: process.pid,
  bootMs: performance.now(),
  prompt: await text(process.stdin),
});

for await (const line of readline.createInterface({ input: socket })) {
  const { print, run, exit } = JSON.parse(line);
  if (print) process.stdout.write(print);
  if (exit !== undefined) process.stdout.write('', () => process.exit(exit));
  if (run) {
    const { status, stdout, stderr } = spawnSync('sh', ['-c', run], { encoding: 'utf8' });
    send({ status, stdout, stderr });
  }
}
