import { once } from 'node:events';
import net from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { scenario, story } from '../support/scenario';

const refusal = (text) => ({ code: 2, stderr: expect.stringMatching(text) });

test('bad input exits 2 with its cause and the way out, before any agent starts', async () => {
  const world = await scenario({
    stories: [story('A')],
    config: { setup: 'echo "no such package" >&2; exit 1' },
  });
  const { url } = await world.serve();
  const outcomeOf = (...args) => world.start(...args).ended;

  expect(await outcomeOf('run', world.write('../PRD.md', '\uFEFF \n'))).toMatchObject(
    refusal(/PRD\.md.* is empty/),
  );
  expect(await outcomeOf('run', world.storyList, '--repo', world.root)).toMatchObject(
    refusal(/not a git repository.*git init/),
  );
  expect(await outcomeOf('run', world.storyList, '--agent', 'nobody')).toMatchObject(
    refusal(/no agent "nobody".*scripted/),
  );
  expect(await outcomeOf('run', world.storyList, '--yes')).toMatchObject(
    refusal(/setup command[^]*no such package/),
  );
  expect(await outcomeOf('serve')).toMatchObject(refusal(`already running.*${url}`));
  world.write('.harness/config.yaml', 'agent: scripted\nmax_round: 2\n');
  expect(await outcomeOf('run', world.storyList)).toMatchObject(
    refusal(/config\.yaml:2.*max_round/),
  );
  world.write('.harness/config.yaml', 'agent: scripted\n');
  expect(await outcomeOf('run', world.storyList, '--yes')).toMatchObject(
    refusal(/no checks.*--without-checks/),
  );
  expect(world.calls()).toEqual([]);

  expect((await world.run(world.storyList, '--without-checks')).code).toBe(0);
});

test('a taken port is named, and doctor says what is missing', async () => {
  const squatter = net.createServer().listen(0, '127.0.0.1');
  await once(squatter, 'listening');
  onTestFinished(() => void squatter.close());
  const { port } = squatter.address();
  const world = await scenario({
    env: { HARNESS_PORT: String(port), HARNESS_BROWSER: '/no/browser' },
  });
  expect(await world.start('serve').ended).toMatchObject(
    refusal(`Port ${port} is taken.*HARNESS_PORT`),
  );

  const { code, findings } = await world.harness('doctor');
  const byName = Object.fromEntries(findings.map(({ name, ...finding }) => [name, finding]));
  expect({ code, ...byName }).toMatchObject({
    code: 1,
    git: { ok: true },
    claude: { ok: true },
    signIn: { ok: false, text: expect.stringContaining('harness login') },
    browser: { ok: false, text: expect.stringContaining('apt install chromium') },
  });
});
