import { expect, test } from 'vitest';
import { failureOfAnswer, failureToAuthorize } from './failure';

const NOW = Date.parse('2030-01-01T00:00:00Z');
const answer = (status, error, headers = {}) =>
  failureOfAnswer({ status, headers, text: JSON.stringify({ error }) }, NOW);

test.each([
  [
    400,
    {
      type: 'invalid_request_error',
      message:
        'You have reached your specified API usage limits. You will regain access on 2030-02-01.',
    },
    'spending limit',
  ],
  [
    400,
    {
      type: 'invalid_request_error',
      message: 'You have reached your specified workspace API usage limits.',
    },
    'spending limit',
  ],
  [
    400,
    { type: 'invalid_request_error', message: 'This organization has been disabled.' },
    'disabled',
  ],
  [402, { type: 'billing_error', message: 'Payment is due.' }, 'add credit'],
  [
    429,
    {
      type: 'rate_limit_error',
      message: 'Over.',
      details: { error_code: 'enforced_spend_limit_reached' },
    },
    'spending limit',
  ],
  [
    429,
    { type: 'insufficient_quota', code: 'insufficient_quota', message: 'No quota.' },
    'add credit',
  ],
  [401, { type: 'authentication_error', message: 'Expired.' }, 'harness login'],
])('%i %j waits for a person', (status, error, advice) => {
  const { error: kind, reason } = answer(status, error);
  expect(kind).toBe('credentials');
  expect(reason.en).toContain(error.message);
  expect(reason.en).toContain(advice);
});

test.each([
  [429, { 'retry-after': '120' }, { error: 'rate_limit', retryAt: NOW + 120_000 }],
  [
    503,
    { 'retry-after': 'Tue, 01 Jan 2030 00:10:00 GMT' },
    { error: 'outage', retryAt: NOW + 600_000 },
  ],
  [529, { 'retry-after': 'soon' }, { error: 'outage', retryAt: undefined }],
  [
    429,
    {
      'anthropic-ratelimit-unified-status': 'rejected',
      'anthropic-ratelimit-unified-reset': '2000000000',
    },
    { error: 'quota', retryAt: 2e12 },
  ],
  [400, {}, { error: 'crash' }],
])('%i with %j is %j, whatever its words quote', (status, headers, expected) => {
  expect(
    answer(status, { message: 'The prompt says "This organization has been disabled".' }, headers),
  ).toMatchObject(expected);
});

test("a gateway's page of HTML is an outage", () => {
  expect(
    failureOfAnswer({ status: 502, headers: {}, text: '<h1>Bad gateway</h1>' }, NOW),
  ).toMatchObject({
    error: 'outage',
    reason: { en: expect.stringContaining('Bad gateway') },
  });
});

test("a cloud's token that cannot be renewed while the network is down is an outage", () => {
  expect(
    failureToAuthorize(Object.assign(new Error('request failed'), { code: 'EAI_AGAIN' })).error,
  ).toBe('outage');
  expect(failureToAuthorize(new Error('The SSO session has expired')).error).toBe('credentials');
});

const googleQuota = (quotaId) => ({ details: [{ violations: [{ quotaId }] }] });

test.each([
  [429, { type: 'usage_limit_reached', resets_at: 2000 }, { error: 'quota', retryAt: 2_000_000 }],
  [429, googleQuota('GenerateRequestsPerDayPerProject'), { error: 'quota' }],
  [429, googleQuota('GenerateRequestsPerMinutePerProject'), { error: 'rate_limit' }],
  [400, { details: [{ reason: 'API_KEY_INVALID' }] }, { error: 'credentials' }],
])("OpenAI's or Google's %i %j is %j", (status, error, expected) => {
  expect(answer(status, error)).toMatchObject(expected);
});
