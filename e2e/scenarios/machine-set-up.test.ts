import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { parse } from 'yaml';
import { PROJECT_ROOT } from '../support/environment';

/**
 * Offers the sandbox on a machine where `sudo` and `apt-get` only say how they were called. The
 * user and the terminal are faked.
 */
function offer({ uid, answer }) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'harness-set-up-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  fs.symlinkSync(which.sync('sh'), `${folder}/sh`);
  fs.writeFileSync(`${folder}/sudo`, '#!/bin/sh\necho "ran sudo"; exec "$@"', { mode: 0o755 });
  fs.writeFileSync(`${folder}/apt-get`, '#!/bin/sh\necho "ran apt-get $*"', { mode: 0o755 });
  const script = `
    process.getuid = () => ${uid};
    process.stdin.isTTY = ${answer !== undefined};
    const { offerPrograms } = await import(${JSON.stringify(`${PROJECT_ROOT}/scripts/system-packages.mjs`)});
    await offerPrograms([{ names: ['bwrap'], debian: 'bubblewrap' }, { names: ['sh'], debian: 'dash' }]);`;
  const { status, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', script], {
    env: { PATH: folder },
    input: answer,
    encoding: 'utf8',
  });
  return {
    status,
    asked: stderr.includes('[Y/n]'),
    sudo: stderr.includes('ran sudo'),
    installed: /ran apt-get.* install .* bubblewrap$/m.test(stderr),
  };
}

test.each([
  [
    { uid: 1000, answer: '\n' },
    { asked: true, sudo: true, installed: true },
  ],
  [
    { uid: 1000, answer: 'n\n' },
    { asked: true, sudo: false, installed: false },
  ],
  [{ uid: 1000 }, { asked: false, sudo: false, installed: false }],
  [{ uid: 0 }, { asked: false, sudo: false, installed: true }],
])('npm start uses sudo only after a yes: %j', (user, expected) => {
  expect(offer(user)).toEqual({ status: 0, ...expected });
});

test("compose.yaml gives the server's git a token, for one host", () => {
  const { environment } = parse(fs.readFileSync(`${PROJECT_ROOT}/deploy/compose.yaml`, 'utf8'))
    .services.server;
  const given = { GIT_URL: 'https://git.example', GIT_TOKEN: 'made-up' };
  const asCompose = (value) =>
    value.replace(/\$\$|\$\{(\w+):-([^}]*)\}/g, (_, name, fallback) =>
      name ? (given[name] ?? fallback) : '$',
    );
  const variables = Object.entries(environment).filter(([name]) => name.startsWith('GIT_'));
  const env = {
    PATH: process.env.PATH,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_TERMINAL_PROMPT: '0',
    ...Object.fromEntries(variables.map(([name, value]) => [name, asCompose(value)])),
  };
  const credentialFor = (url) =>
    execFileSync('git', ['credential', 'fill'], {
      env,
      input: `url=${url}\n`,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  expect(credentialFor('https://git.example/team/app.git')).toContain('password=made-up');
  expect(() => credentialFor('https://other.example/app.git')).toThrow();
});
