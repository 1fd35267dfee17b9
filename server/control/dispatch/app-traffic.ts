import type { Lease } from '../../model/protocol/job';
import type { Frame } from '../../model/protocol/tunnel';
import { Tunnel } from '../../system/tunnel';
import type { Control } from '../core/control';
import { type OpenApp, closeApp, stopServing } from '../core/open-app';
import { heldAttempts } from './leases';

const IDLE_MS = 15 * 60_000;
/** Also how soon a runner hears that its app is no longer wanted. */
const WAIT_MS = 5000;
/** Visitors are not left waiting for a runner that has gone. */
const SILENCE_MS = 4 * WAIT_MS;

async function appOf(control: Control, lease: Lease): Promise<OpenApp | undefined> {
  const [attempt] = await heldAttempts(control, [lease]);
  return attempt && control.openApps.get(attempt.runId);
}

/** Waits for what visitors send to a runner's app. Gives null once the app is to stop. */
export async function fromVisitors(
  control: Control,
  { port, reset, ...lease }: Lease & { port: number; reset: boolean },
  hungUp?: AbortSignal,
): Promise<Frame[] | null> {
  const app = await appOf(control, lease);
  if (!app) return null;
  if (!app.served) app.usedAt = Date.now();
  if (app.served?.attemptId !== lease.attemptId) {
    stopServing(app);
    app.served = { attemptId: lease.attemptId, port, tunnel: new Tunnel() };
  }
  if (reset) app.served.tunnel.reset();
  if (Date.now() - app.usedAt > IDLE_MS) {
    closeApp(control, app);
    return null;
  }
  clearTimeout(app.served.lapse);
  app.served.lapse = setTimeout(() => stopServing(app), SILENCE_MS).unref();
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), WAIT_MS);
  hungUp?.addEventListener('abort', () => waiting.abort());
  return app.served.tunnel.take(waiting.signal).finally(() => clearTimeout(timer));
}

export async function toVisitors(
  control: Control,
  { frames, ...lease }: Lease & { frames: Frame[] },
) {
  (await appOf(control, lease))?.served?.tunnel.give(frames);
}
