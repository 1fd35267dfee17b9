import { expect, test } from 'vitest';
import { ClaudeTranscript } from './transcript';

const said = (error, text = '') => ({
  type: 'assistant',
  error,
  message: { content: [{ type: 'text', text }] },
});
const FAILED = { type: 'result', subtype: 'success', is_error: true };

test.each([
  [
    [
      { type: 'rate_limit_event', rate_limit_info: { status: 'rejected', resetsAt: 1000 } },
      said('rate_limit'),
      FAILED,
    ],
    { error: 'quota', retryAt: 1_000_000 },
  ],
  [
    [
      { type: 'rate_limit_event', rate_limit_info: { status: 'allowed' } },
      said('rate_limit'),
      FAILED,
    ],
    { error: 'rate_limit' },
  ],
  [[said('server_error'), FAILED], { error: 'outage' }],
  [[said('overloaded'), FAILED], { error: 'outage' }],
  [
    [
      { type: 'rate_limit_event', rate_limit_info: { status: 'rejected', isUsingOverage: true } },
      said('server_error'),
      FAILED,
    ],
    { error: 'outage' },
  ],
  [[said('account_on_hold'), FAILED], { error: 'credentials' }],
  [
    [{ ...FAILED, subtype: 'error_during_execution', errors: ['No such session'] }],
    { error: 'crash', reason: { en: 'Claude Code stopped: No such session' } },
  ],
  [[said('authentication_failed'), FAILED], { error: 'credentials' }],
  [[{ ...FAILED, subtype: 'error_max_budget_usd' }], { error: 'budget' }],
  [[said(undefined, '429 ratelimit'), { ...FAILED, result: 'rate_limit' }], { error: 'crash' }],
  [
    [said(undefined, '429 ratelimit'), { ...FAILED, is_error: false, structured_output: {} }],
    { kind: 'result' },
  ],
])('failures are told apart by fields, never by wording: %#', (events, ending) => {
  const transcript = new ClaudeTranscript({ write: () => undefined });
  transcript.take(events.map((event) => `${JSON.stringify(event)}\n`).join(''));
  expect(transcript.ending()).toMatchObject(ending);
});
