import fs from 'node:fs';
import { expect, test } from 'vitest';
import { claudeScenario } from '../support/claude';
import { PROJECT_ROOT } from '../support/environment';
import { scenario } from '../support/scenario';

async function doctor(world) {
  const { code, findings } = await world.harness('doctor');
  return { code, ...Object.fromEntries(findings.map(({ name, ...finding }) => [name, finding])) };
}

function program(world, name, script) {
  const file = world.write(`../programs/${name}`, `#!/bin/sh\n${script}\n`);
  fs.chmodSync(file, 0o755);
  return file;
}

test("doctor runs a miniature attempt, and the machine's own provider is not asked", async () => {
  const { world, model } = await claudeScenario(() => []);
  const ok = { ok: true };
  const findings = await doctor(world);
  expect(findings).toMatchObject({
    // Some containers give ordinary users no private network.
    code: findings.network?.ok === false ? 1 : 0,
    agentStarts: ok,
    hookAnswers: ok,
    bashWrites: ok,
    pageLoads: ok,
  });
  expect(model.turns).toEqual([]);
  expect(fs.readdirSync(`${world.env.HARNESS_HOME}/runner`)).toEqual([]);
});

test('a browser that is there but does not start is named, with the remedy', async () => {
  const world = await scenario();
  world.env.HARNESS_BROWSER = program(
    world,
    'browser',
    'echo "libnss3.so is missing" >&2; exit 127',
  );
  expect(await doctor(world)).toMatchObject({
    browser: { ok: true },
    bashWrites: { ok: true },
    pageLoads: { ok: false, text: expect.stringContaining('Set HARNESS_BROWSER') },
  });
});

test.each([
  [
    "npm's placeholder",
    'echo "Error: claude native binary not installed." >&2; exit 1',
    /native binary not installed.*--allow-scripts/,
  ],
  [
    'one that lacks our flags',
    'test "$1" = --version && exec echo "2.1.248 (Claude Code)"; echo "unknown option" >&2; exit 1',
    /2\.1\.248 is too old/,
  ],
])('doctor and a run both say how to replace %s', async (_, script, advice) => {
  const { world } = await claudeScenario(() => []);
  world.env.HARNESS_CLAUDE = program(world, 'stand-in', script);
  expect(await doctor(world)).toMatchObject({
    claude: { ok: false, text: expect.stringMatching(advice) },
  });
  expect(await world.run('flow.yaml')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(advice),
  });
});

test("a project's command never gets a program of the harness's own install", async () => {
  const flow = {
    name: 'flow',
    steps: [{ id: 'look', skill: 'shell', params: { command: 'echo "$PATH"; prisma' } }],
  };
  const world = await scenario({ files: { 'flow.yaml': JSON.stringify(flow) } });
  program(world, 'prisma', 'echo "the user\'s own"');
  world.env.PATH = `${PROJECT_ROOT}/node_modules/.bin:${world.root}/programs:${world.env.PATH}`;
  const { stdout } = (await world.run('flow.yaml')).outputs.look;
  expect(stdout).toContain("the user's own");
  expect(stdout).not.toContain(`${PROJECT_ROOT}/node_modules/.bin`);
});
