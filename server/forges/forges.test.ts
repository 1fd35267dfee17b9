import { afterEach, expect, test, vi } from 'vitest';
import { findHosted } from '.';
import { addressOf } from './address';
import { endOfLog } from './feedback';

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['git@github.com:team/app.git', 'GitHub', 'team/app'],
  ['https://gitlab.com/team/sub/app.git', 'GitLab', 'team/sub/app'],
  ['ssh://git@gitlab.example.com:2222/team/app', 'GitLab', 'team/app'],
  ['git@code.example.com:team/app.js.git', 'GitLab', 'team/app.js'],
  ['https://codeberg.org/team/app/', 'Gitea', 'team/app'],
  ['https://example.com/tea/team/app.git', 'Gitea', 'team/app'],
  ['https://example.com/team/app.git', undefined, undefined],
  ['https://notgitlab.com/team/app.git', undefined, undefined],
  ['git@gitlab:team/app.git', undefined, undefined],
  ['/home/gitlab.com/team/app', undefined, undefined],
])('%s is on %s', (location, forge, fullName) => {
  vi.stubEnv('HARNESS_GITLAB_URL', 'https://code.example.com');
  vi.stubEnv('HARNESS_GITEA_URL', 'https://example.com/tea/');
  const hosted = findHosted(location);
  expect([hosted?.forge.name, hosted?.fullName]).toEqual([forge, fullName]);
});

test.each([
  ['ssh://git@gitlab.example.com:2222/a/b', 'https://gitlab.example.com'],
  ['http://user:secret@gitlab.example.com:8080/a/b', 'http://gitlab.example.com:8080'],
  ['git@code.example.com:a/b', 'https://code.example.com:8443/lab'],
])('the API of %s is at %s', (location, server) => {
  const servers = { hosts: /^gitlab\./, own: 'https://code.example.com:8443/lab' };
  expect(addressOf(location, servers)?.server).toBe(server);
});

test("a log's end is its last lines, as plain text", () => {
  const log = `${'early\n'.repeat(500)}2027-01-07T10:00:00.123Z \u001b[31mBroken\u001b[0m\r\n`;
  expect(endOfLog(log)).toBe(`The end of its log:\n${'early\n'.repeat(79)}Broken`);
});
