// Waits until a preview listens. It runs in the preview's own network, which the runner is not in.
// usage: probe-preview.mjs URL [smoke]. With `smoke`, it prints what is wrong with the front page.
import { once } from 'node:events';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const ANSWER_WITHIN_MS = 120_000;
const [url, smoke] = process.argv.slice(2);

async function listens() {
  const socket = net.connect(Number(new URL(url).port), 'localhost');
  const connected = await once(socket, 'connect').then(
    () => true,
    () => false,
  );
  socket.destroy();
  return connected;
}

/** A 404 is no fault: an API need not have a front page. */
async function smokeTest() {
  try {
    const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
    const { status, body } = await fetch(url, { redirect: 'manual', signal });
    await body?.cancel();
    if (status >= 500) console.log(`The app answers ${url} with the status ${status}.`);
  } catch (error) {
    console.log(`The app listens, but does not answer ${url}: ${error.cause?.message ?? error.message}`);
  }
}

const deadline = performance.now() + ANSWER_WITHIN_MS;
while (!(await listens())) {
  if (performance.now() > deadline) process.exit(1);
  await sleep(50);
}
if (smoke) await smokeTest();
