import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { resolveSettings } from '../../model/settings/settings';
import { afterAwakeTime } from '../../system/awake-clock';
import { ClaudeTranscript } from '../agents/claude/transcript';
import { AttemptLog } from './log';
import { withWatchdog } from './watchdog';

const MINUTE = 60_000;
beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function watch() {
  const job = {
    agent: { type: 'claude-code' },
    settings: resolveSettings(),
    task: { allowance: { usd: 1, tokens: 1000 } },
  };
  const seen = {};
  const run = (watched) =>
    new Promise((_, reject) =>
      Object.assign(seen, watched).stopped.addEventListener('abort', reject),
    );
  void withWatchdog(
    { job, log: new AttemptLog(), produced: {}, stopped: new AbortController().signal },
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

test('an agent is stopped in mid-attempt once it passes its tokens, each message counted once', async () => {
  const agent = watch();
  const transcript = new ClaudeTranscript(agent.log);
  for (const [id, isStopped] of [
    ['one', false],
    ['one', false],
    ['two', true],
  ]) {
    transcript.take(
      `${JSON.stringify({ type: 'assistant', message: { id, content: [], usage: { input_tokens: 600, output_tokens: 1 } } })}\n`,
    );
    agent.produced.usage = transcript.usage();
    await vi.advanceTimersByTimeAsync(1000);
    expect(agent.ending?.error).toBe(isStopped ? 'budget' : undefined);
  }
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
