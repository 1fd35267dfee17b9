import { expect, test } from 'vitest';
import { parseGitHubUrl } from '../forges/github/address';
import { limitEndsAt } from '../forges/github/limits';
import { forForge, titleForForge } from '../forges/text';
import { readReceipt } from './chat';
import { readEvent, verify } from './webhook';

test.each([
  ['slack', 200, 'ok', { kind: 'sent' }],
  ['slack', 404, 'no_service', { kind: 'refused' }],
  ['slack', 429, 'rate_limited', { kind: 'later', waitMs: 30_000 }],
  ['feishu', 200, '{"code":11232}', { kind: 'later', waitMs: 60_000 }],
  ['feishu', 400, '{"code":9499,"msg":"too many request"}', { kind: 'later', waitMs: 60_000 }],
  ['feishu', 400, '{"code":9499,"msg":"Bad Request"}', { kind: 'refused' }],
  ['dingtalk', 200, '{"errcode":660026}', { kind: 'later', waitMs: 600_000 }],
  ['feishu', 200, '<html>', { kind: 'refused' }],
  ['dingtalk', 200, '{"errcode":130101}', { kind: 'later', waitMs: 600_000 }],
  ['dingtalk', 200, '{"errcode":310000}', { kind: 'refused' }],
  ['wecom', 200, '{"errcode":45009}', { kind: 'later' }],
  ['wecom', 200, '{"errcode":93000}', { kind: 'refused' }],
  ['webhook', 302, '', { kind: 'refused' }],
])('%s answers %d %s', (type, status, body, expected) => {
  expect(
    readReceipt(type, { status, headers: new Headers({ 'retry-after': '30' }) }, body),
  ).toMatchObject(expected);
});

test('Retry-After may be a date', () => {
  const headers = new Headers({ 'retry-after': new Date(Date.now() + 3_600_000).toUTCString() });
  expect(readReceipt('webhook', { status: 503, headers }, '').waitMs).toBeGreaterThan(3_000_000);
});

test.each([
  [403, 'You have exceeded a secondary rate limit.', { 'x-ratelimit-remaining': '4000' }, 60_000],
  [403, 'You have exceeded a secondary rate limit.', { 'retry-after': '5' }, 5000],
  [
    403,
    'API rate limit exceeded',
    { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '900' },
    900_000,
  ],
  [429, 'Too many requests', {}, 60_000],
  [
    403,
    'Resource not accessible by personal access token',
    { 'x-ratelimit-remaining': '4000' },
    undefined,
  ],
  [404, 'Not Found', { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '900' }, undefined],
])('GitHub answers %d %s with %j', (status, message, headers, endsAt) => {
  expect(limitEndsAt({ status, message, response: { headers } }, 0)).toBe(endsAt);
});

test.each([
  ['https://github.com/acme/shop.js.git', 'https://api.github.com'],
  ['git@github.com:acme/shop.js', 'https://api.github.com'],
  ['ssh://git@ssh.github.com:443/acme/shop.js.git', 'https://api.github.com'],
  ['git@code.example:acme/shop.js.git', 'https://code.example/api/v3'],
  ['https://github.com.example/acme/shop.js', undefined],
  ['https://github.com@other.example/acme/shop.js', undefined],
  ['/srv/github.com/acme/shop.js', undefined],
])('%s', (location, api) => {
  expect(parseGitHubUrl(location, 'https://code.example')).toEqual(
    api && expect.objectContaining({ owner: 'acme', repo: 'shop.js', api }),
  );
});

test("GitHub's published example of a signature holds, and no header makes that body new", () => {
  const headers = {
    'x-hub-signature-256':
      'sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17',
  };
  const key = (body, more) =>
    verify(
      { headers: { ...headers, ...more }, body: Buffer.from(body) },
      "It's a Secret to Everybody",
    );
  expect(key('Hello, World!')).toBeTruthy();
  expect(key('Hello, World!', { 'idempotency-key': '2' })).toBe(key('Hello, World!'));
  expect(key('Hello, World! ')).toBeUndefined();
});

test.each([
  [{ full_name: 'acme/shop' }, false],
  [{ full_name: 'someone/shop' }, true],
  [null, true],
])('a pull request from %j is a fork: %s', (repo, fork) => {
  const body = Buffer.from(
    JSON.stringify({
      action: 'submitted',
      pull_request: { number: 1, head: { repo }, base: { repo: { full_name: 'acme/shop' } } },
    }),
  );
  expect(readEvent({ headers: { 'x-github-event': 'pull_request_review' }, body })).toMatchObject({
    event: 'pull_request_review.submitted',
    fork,
  });
});

test('text for a forge keeps its code and its limit', () => {
  expect(forForge('@acme/all `@types/node`\n```\n@a/b\n```')).toBe(
    '@\u200Bacme/all `@types/node`\n```\n@a/b\n```',
  );
  expect(forForge('x'.repeat(70_000)).length).toBeLessThan(65_000);
  expect(titleForForge('x'.repeat(300))).toHaveLength(255);
});
