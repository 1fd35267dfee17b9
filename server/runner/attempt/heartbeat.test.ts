import { expect, onTestFinished, test, vi } from 'vitest';
import { LEASE_MS } from '../../model/protocol/job';
import { Meter } from '../agents/proxy/meter';
import { keepReporting } from './heartbeat';
import { AttemptLog } from './log';

test('an agent is stopped once its runner has not been heard for a whole lease', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const [report, stop] = [vi.fn(() => new Promise(() => undefined)), vi.fn()];
  const attempt = {
    job: { agent: {} },
    log: new AttemptLog(),
    meter: new Meter(),
    machine: { report },
  };
  attempt.log.note('Begun.');
  void keepReporting({}, attempt, { ended: new AbortController().signal, stop });
  await vi.waitUntil(() => report.mock.calls.length > 0, { timeout: 10_000 });

  vi.advanceTimersByTime(LEASE_MS / 2);
  expect(stop).not.toHaveBeenCalled();
  vi.advanceTimersByTime(LEASE_MS);
  expect(stop).toHaveBeenCalled();
});
