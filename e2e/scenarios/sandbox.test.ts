import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import which from 'which';
import { scenario, story, until } from '../support/scenario';

const PRIVATE = [
  '.ssh/id_test',
  '.aws/credentials',
  '.mytool/credentials',
  'Documents/notes.txt',
  'repo/README.md',
  'data/harness.db',
  'data/server.json',
  'data/secret',
];

function program(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, `#!/bin/sh\n${text}\n`, { mode: 0o755 });
}

test('agents, setup and checks have their tools and their workspace, and nothing private', async () => {
  const seen = {};
  const visible = `for file in ${PRIVATE.join(' ')}; do test -e "$HOME/$file" && echo $file; done; true`;
  const world = await scenario({
    stories: [story('A')],
    env: { SOME_TOKEN: 'of-the-server', HTTPS_PROXY: 'http://127.0.0.1:9' },
    files: { 'look.sh': visible },
    config: {
      setup: 'test -z "$(sh look.sh)" && mytool',
      checks: {
        test: 'node run-tests.js',
        alone: 'test -z "$(sh look.sh)" && test ! -e "$npm_config_cache/planted"',
      },
    },
    roles: {
      async coder({ run, honest, env, cwd }) {
        const says = async (command) => (await run(command)).stdout.trim();
        Object.assign(seen, {
          env,
          private: await says(visible),
          neighbours: await says(
            `ls '${cwd}/../../..' '${cwd}/..' | grep -c 'check$\\|^index$\\|state.json'`,
          ),
          tools: await says('mytool && linked'),
          npmrc: await says('cat ~/.npmrc'),
          history: await says('git log --format=%s'),
          server: await says('cat /proc/*/cmdline | grep -ac "[l]ocal-runner"'),
          written: await says(
            'for place in "$HARNESS_IN" ~/.mytool/bin "$(cat .git/objects/info/alternates)" "$HARNESS_OUT" /tmp; do touch "$place/x" && echo yes || echo no; done',
          ),
        });
        await run(
          'mkdir -p "$npm_config_cache" && touch "$npm_config_cache/planted"; echo changed > ~/.bashrc',
        );
        return honest();
      },
    },
  });
  for (const file of PRIVATE.slice(0, 4)) world.write(`../${file}`, 'private');
  world.write(
    '../.npmrc',
    'registry=https://someone:made-up@mirror.example/\n//mirror.example/:_authToken=made-up',
  );
  world.write('../.mytool/share/greeting', 'hello\n');
  program(`${world.root}/.mytool/bin/mytool`, 'cat "$(dirname "$0")/../share/greeting"');
  program(`${world.root}/apps/linked/bin/linked`, 'echo linked');
  fs.symlinkSync('../../apps/linked/bin/linked', `${world.root}/.mytool/bin/linked`);
  world.env.PATH = `${world.root}/.mytool/bin:${world.root}:${world.env.PATH}`;

  expect(await world.run()).toMatchObject({ code: 0, stories: [{ status: 'done', rounds: 1 }] });
  expect(seen).toMatchObject({
    private: '',
    neighbours: '0',
    tools: 'hello\nlinked',
    npmrc: 'registry=https://mirror.example/',
    history: 'Start',
    server: '0',
    written: 'no\nno\nno\nyes\nyes',
  });
  expect([seen.env.SOME_TOKEN, seen.env.HTTPS_PROXY]).toEqual([undefined, 'http://127.0.0.1:9']);
  expect(fs.existsSync(`${world.root}/.bashrc`)).toBe(false);
  expect((await world.harness('doctor')).findings).toContainEqual({
    name: 'sandbox',
    ok: true,
    text: 'Sandbox: bubblewrap.',
  });
});

test('without a sandbox nothing starts, until the owner chooses to go without', async () => {
  const world = await scenario({
    files: {
      '.harness/tasks/say.yaml':
        'name: say\nsteps: [{ id: say, skill: shell, params: { command: echo hello } }]\n',
    },
  });
  fs.mkdirSync(`${world.root}/few`);
  for (const name of ['git', 'sh', 'cat']) {
    fs.symlinkSync(which.sync(name), `${world.root}/few/${name}`);
  }
  world.env.PATH = `${world.root}/few`;

  const refused = await world.run('.harness/tasks/say.yaml');
  expect(refused).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/apt install bubblewrap.*HARNESS_SANDBOX=off/),
  });
  world.env.HARNESS_SANDBOX = 'off';
  expect(await world.harness('resume')).toMatchObject({
    code: 0,
    outputs: { say: { stdout: 'hello\n' } },
  });
});

test('a stopped child has time to tidy up, and what it detached ends with it', async () => {
  const command = `trap 'sleep 0.2; echo tidied-up; exit' TERM; setsid env -i sh -c 'sleep 600; : detached-${process.pid}' & echo ready-now; sleep 600 & wait`;
  const world = await scenario({
    files: {
      '.harness/tasks/wait.yaml': JSON.stringify({
        name: 'wait',
        steps: [{ id: 'wait', skill: 'shell', params: { command } }],
      }),
    },
  });
  fs.mkdirSync(`${world.root}/data/logs`, { recursive: true });
  const logs = () =>
    fs
      .readdirSync(`${world.root}/data/logs`, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => fs.readFileSync(`${entry.parentPath}/${entry.name}`, 'utf8'))
      .join();
  const commandOf = (pid) => fs.promises.readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => '');
  const isDetachedThere = async () =>
    (await Promise.all(fs.readdirSync('/proc').map(commandOf))).some((line) =>
      line.endsWith(`detached-${process.pid}\0`),
    );

  const { child, ended } = world.start('run', '.harness/tasks/wait.yaml');
  await until(async () => (await isDetachedThere()) && logs().includes('"text":"ready-now'));
  child.kill('SIGTERM');
  await ended;
  expect(logs()).toContain('"text":"tidied-up');
  await until(async () => !(await isDetachedThere()));
});
