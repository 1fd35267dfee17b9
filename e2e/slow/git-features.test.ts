import { execFile } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scenario, story } from '../support/scenario';

test("submodules work, the project's rules reach every role, and hooks are explained", async () => {
  const world = await scenario({
    stories: [story('A')],
    files: {
      'AGENTS.md': 'Use tabs.\n',
      '.claude/CLAUDE.md': 'Read @../docs/style.md and @/etc/hostname.\n',
      'docs/style.md': 'Prefer small files.\n',
      '.claude/rules/api/errors.md': 'Name the cause.\n',
      'src/AGENTS.md': 'Only here.\n',
      'test/library.test.js':
        "require('node:assert').equal(require('../vendor/library/index.js'), 'pinned');\n",
    },
  });
  const library = path.dirname(world.write('../library/index.js', "module.exports = 'pinned';\n"));
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'Library'],
  ]) {
    world.git('-C', library, ...args);
  }
  world.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library, 'vendor/library');
  fs.symlinkSync('AGENTS.md', path.join(world.repo, 'CLAUDE.md'));
  world.git('add', '--all');
  world.git('commit', '-qm', 'Add a library');
  fs.chmodSync(world.write('.git/hooks/pre-commit', '#!/bin/sh\nexit 1\n'), 0o755);

  const { code, stories, stderr } = await world.run();
  expect({ code, stories }).toMatchObject({ code: 0, stories: [{ status: 'done', rounds: 1 }] });
  for (const notice of ['Submodules are checked out', 'has commit hooks']) {
    expect(stderr).toContain(notice);
  }
  expect(
    world.calls().map(({ prompt }) =>
      /<rules>\n([^]*)\n<\/rules>/
        .exec(prompt)[1]
        .replace(/<!--.*\n/g, '')
        .split('\n\n'),
    ),
  ).toEqual(
    Array(4).fill([
      'Use tabs.',
      'Read @../docs/style.md and @/etc/hostname.',
      'Name the cause.',
      'Prefer small files.',
      expect.stringContaining('src/AGENTS.md'),
    ]),
  );

  world.git('update-index', '--cacheinfo', `160000,${'1'.repeat(40)},vendor/library`);
  world.git('commit', '-qm', 'Pin a commit that is nowhere', '--no-verify', '--no-gpg-sign');
  expect(await world.run()).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('The submodule vendor/library of main cannot be read'),
  });
});

/** Git's own HTTP server, behind a password. */
async function servePrivately(root, env, password) {
  const server = http.createServer((request, response) => {
    if (request.headers.authorization !== `Basic ${btoa(`me:${password}`)}`) {
      return response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
    }
    const { pathname, search } = new URL(request.url, 'http://git');
    const cgi = {
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: '1',
      REMOTE_USER: 'me',
      PATH_INFO: pathname,
      QUERY_STRING: search.slice(1),
      REQUEST_METHOD: request.method,
    };
    const headers = {
      CONTENT_TYPE: request.headers['content-type'],
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
    };
    const backend = execFile(
      'git',
      ['http-backend'],
      { env: { ...env, ...cgi, ...headers }, encoding: 'buffer' },
      (_, output) => {
        const end = output.indexOf('\r\n\r\n');
        response
          .writeHead(
            200,
            output
              .subarray(0, end)
              .toString()
              .split(/\r\n|: /),
          )
          .end(output.subarray(end + 4));
      },
    );
    request.pipe(backend.stdin.on('error', () => undefined));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

test("a private remote is reached with the user's git credentials, which the agents are not given", async () => {
  const password = 'made-up-git-password';
  let seen;
  const world = await scenario({
    stories: [story('A')],
    roles: {
      coder: async ({ run, honest }) => {
        seen = await run('env; git config --list; git remote -v');
        return honest();
      },
    },
  });
  world.git('clone', '-q', '--bare', '.', '../remote.git');
  const host = await servePrivately(world.root, world.env, password);
  const run = () => world.run(world.storyList, '--repo', `http://${host}/remote.git`);
  expect(await run()).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('your git credentials'),
  });

  world.write('../.git-credentials', `http://me:${password}@${host}\n`);
  world.git('config', '--global', 'credential.helper', 'store');
  const { code, branch } = await run();
  expect(code).toBe(0);
  expect(world.git('-C', '../remote.git', 'show', `${branch}:src/A.js`)).toContain('"A"');
  expect(seen.stdout).toContain('HARNESS_SKILL=coder');
  expect(seen.stdout).not.toContain(password);
});

test('runs go on when the folder that the server started in is removed', async () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'harness-test-'));
  const wrapper = ['sh', '-c', 'cd "$0" && exec "$@"', folder];
  const world = await scenario({
    stories: [story('A')],
    wrapper,
    config: { gates: { plan: false, delivery: false } },
  });
  const server = await world.serve();
  fs.rmdirSync(folder);
  const { runId } = await server.startRun();

  expect(await server.untilRun(runId, ({ status }) => status !== 'running')).toMatchObject({
    status: 'done',
  });
});
