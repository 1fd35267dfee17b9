// Waits until a preview listens. It runs in the preview's own network, which the runner is not in.
// usage: probe-preview.mjs URL [smoke FEATURE_LIST]. With `smoke`, it prints what is wrong with the app.
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const ANSWER_WITHIN_MS = 120_000;
const USUAL_PATHS = ['/health', '/healthz', '/api', '/api/health', '/docs', '/index.html'];
const MOST_PATHS = 40;
const [url, smoke, featureList] = process.argv.slice(2);

async function listens() {
  const socket = net.connect(Number(new URL(url).port), 'localhost');
  const connected = await once(socket, 'connect').then(
    () => true,
    () => false,
  );
  socket.destroy();
  return connected;
}

async function statusOf(path) {
  const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
  const { status, body } = await fetch(url + path, { redirect: 'manual', signal });
  await body?.cancel();
  return status;
}

/** An API need not have a front page, but it serves a usual path or one that its features name. */
async function servesAnything() {
  const named = fs.readFileSync(featureList, 'utf8').match(/(?<=[\s"'`(])\/\w[\w/-]*/g) ?? [];
  for (const path of [...new Set([...USUAL_PATHS, ...named])].slice(0, MOST_PATHS)) {
    const status = await statusOf(path);
    if (status !== 404 && status < 500) return true;
  }
  return false;
}

async function smokeTest() {
  try {
    const status = await statusOf('/');
    // Without a feature list, nothing says which paths an app should have.
    if (status === 404 && fs.existsSync(featureList) && !(await servesAnything())) {
      console.log(`The app answers 404 to everything. It must serve ${url}/ or, if it has no page, /health.`);
    }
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
