import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { PROJECT_ROOT, TEST_CLAUDE } from '../support/environment';
import { scenario, story } from '../support/scenario';

/** Root can do what a user cannot, so as root the test acts as `nobody`. */
const USER = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;

/** Only what npm needs to reach the registry. */
const NETWORK = Object.fromEntries(
  Object.entries(process.env).filter(([name]) =>
    /^(?:PATH|NODE_EXTRA_CA_CERTS|SSL_CERT_\w+|(?:HTTPS?|NO)_PROXY|npm_config_registry)$/i.test(
      name,
    ),
  ),
);

const handOver = (folder) =>
  USER && execFileSync('chown', ['-R', `${USER.uid}:${USER.gid}`, folder]);

/** What npm has downloaded for this checkout is not downloaded again. Another user gets a copy. */
let cache = execFileSync('npm', ['config', 'get', 'cache'], { encoding: 'utf8' }).trim();
if (USER) {
  beforeAll(() => {
    const downloads = path.join(cache, '_cacache');
    cache = fs.mkdtempSync(path.join(os.tmpdir(), 'harness-npm-'));
    if (fs.existsSync(downloads)) execFileSync('cp', ['-R', downloads, cache]);
    handOver(cache);
  }, 900_000);
  afterAll(() => fs.rmSync(cache, { recursive: true, force: true }), 900_000);
}

const SOURCES = {
  'npm pack': (folder) =>
    path.join(
      folder,
      execFileSync(
        'npm',
        ['pack', '--ignore-scripts', '--silent', `--pack-destination=${folder}`],
        { cwd: PROJECT_ROOT, encoding: 'utf8' },
      )
        .trim()
        .split('\n')
        .at(-1),
    ),
  'a git URL'(folder) {
    execFileSync('git', ['clone', '--quiet', '--no-hardlinks', PROJECT_ROOT, `${folder}/source`]);
    return `git+file://${folder}/source`;
  },
};

test.each(Object.keys(SOURCES))(
  'installed from %s by a user who is not root, it serves the sample and runs on another repository',
  async (source) => {
    const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'harness-install-')));
    onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }), 900_000);
    const address = SOURCES[source](folder);
    fs.writeFileSync(`${folder}/package.json`, '{}');
    handOver(folder);
    execFileSync('npm', ['install', '--no-audit', '--no-fund', address], {
      cwd: folder,
      env: { ...NETWORK, HOME: folder, npm_config_cache: cache, npm_config_prefer_offline: 'true' },
      stdio: 'pipe',
      ...USER,
    });

    const world = await scenario({
      stories: [story('A')],
      bin: `${folder}/node_modules/.bin/harness`,
      user: USER,
    });
    // The project's own folder may be closed to that user.
    const [script, port] = world.agent.definition.args;
    world.write(
      '.harness/agents/scripted.yaml',
      JSON.stringify({
        ...world.agent.definition,
        args: [world.write('../agent/agent.mjs', fs.readFileSync(script)), port],
      }),
    );
    // As `npx` starts it, and with Claude Code only on the path.
    fs.cpSync(TEST_CLAUDE, `${world.root}/bin/claude`);
    delete world.env.HARNESS_CLAUDE;
    world.env.PATH = `${folder}/node_modules/.bin:${world.root}/bin:${world.env.PATH}`;
    handOver(world.root);
    const { findings } = await world.harness('doctor');
    // Some containers give ordinary users no private network.
    const faults = findings.filter(({ ok, name }) => !ok && name !== 'network');
    expect(faults.map(({ name }) => name)).toEqual(['signIn']);
    expect(findings.at(-1).name).toBe('pageLoads');

    const { api, link, url } = await world.serve();
    const { runId } = await api.projects.sample.mutate();
    const sample = await world.harness('resume', runId, '--yes');
    expect([sample.code, sample.stories.length], sample.stderr).toEqual([0, 9]);

    const cookie = (await fetch(link, { redirect: 'manual' })).headers.getSetCookie().join('; ');
    expect(
      (await fetch(`${url}/runs/${runId}`, { headers: { cookie }, redirect: 'manual' })).status,
    ).toBe(200);

    const own = await world.run();
    expect(own.code, own.stderr).toBe(0);
    expect(fs.existsSync(`${world.repo}/src/A.js`)).toBe(true);
  },
);
