import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { resolveSettings } from '../../model/settings/settings';
import { afterAwakeTime } from '../../system/awake-clock';
import { AttemptLog } from './log';
import { withWatchdog } from './watchdog';

const MINUTE = 60_000;
beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function watch() {
  const job = {
    agent: { type: 'claude-code' },
    settings: resolveSettings(),
  };
  const seen = {};
  const run = (watched) =>
    new Promise((_, reject) =>
      Object.assign(seen, watched).stopped.addEventListener('abort', reject),
    );
  void withWatchdog(
    { job, log: new AttemptLog(), meter: {}, stopped: new AbortController().signal },
    run,
  ).then((ending) => (seen.ending = ending));
  return seen;
}

test('ten minutes of silence end an agent; a running command and a suspended machine are not silence', async () => {
  const agent = watch();
  agent.log.write({ kind: 'tool', id: 'one', name: 'Bash', input: {} });
  await vi.advanceTimersByTimeAsync(20 * MINUTE);
  agent.log.write({ kind: 'toolResult', id: 'one', text: '', failed: false });
  vi.setSystemTime(Date.now() + 480 * MINUTE);
  await vi.advanceTimersByTimeAsync(9.9 * MINUTE);
  expect(agent.ending).toBeUndefined();
  await vi.advanceTimersByTimeAsync(0.2 * MINUTE);
  expect(agent.ending).toMatchObject({
    error: 'timeout',
    reason: { en: 'The agent was silent for 10 minutes.' },
  });
});

test('an agent that was refused a call is stopped, whatever it makes of that', async () => {
  const agent = watch();
  agent.meter.refusal = { en: 'Spent.' };
  await vi.advanceTimersByTimeAsync(1000);
  expect(agent.ending).toMatchObject({ error: 'budget', reason: { en: 'Spent.' } });
});

test('a night of suspension counts toward no time limit', () => {
  const act = vi.fn();
  afterAwakeTime(30 * MINUTE, act);
  vi.setSystemTime(Date.now() + 480 * MINUTE);
  vi.advanceTimersByTime(29 * MINUTE);
  expect(act).not.toHaveBeenCalled();
  vi.advanceTimersByTime(2 * MINUTE);
  expect(act).toHaveBeenCalledOnce();
});
