// The real Claude Code under an organisation's managed settings.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DONE, claudeScenario } from '../support/claude';
import { writeFile } from '../support/scripted-agent';

/**
 * Shows the product an `/etc` with these files in `claude-code/`. The machine's own is left alone.
 */
function managedBy(files) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'harness-policy-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    writeFile(path.join(folder, name), JSON.stringify(content));
  }
  const kept = fs.readdirSync('/etc').filter((name) => name !== 'claude-code');
  const binds = kept.flatMap((name) => ['--ro-bind-try', `/etc/${name}`, `/etc/${name}`]);
  return [
    'bwrap',
    '--die-with-parent',
    '--dev-bind',
    '/',
    '/',
    '--tmpfs',
    '/etc',
    ...binds,
    '--ro-bind',
    folder,
    '/etc/claude-code',
  ];
}

const script = () => [['Bash', { command: 'touch made; ls made; rm made' }], DONE];

test.runIf(process.platform === 'linux')(
  "with the organisation's MCP servers, agents work, and are said to lack a browser",
  async () => {
    const { world, model } = await claudeScenario(script, {
      wrapper: managedBy({ 'managed-mcp.json': { mcpServers: {} } }),
    });
    const run = await world.run('flow.yaml');
    expect(run.code, run.stderr).toBe(0);
    expect(model.turns.at(-1).results).toEqual([{ text: 'made', failed: false }]);
    expect((await world.harness('doctor')).findings).toContainEqual({
      name: 'policy',
      ok: false,
      text: expect.stringMatching(/managed-mcp\.json.*no browser/),
    });
  },
);

test.runIf(process.platform === 'linux')(
  "with only the organisation's hooks, a run is refused before it starts",
  async () => {
    const { world, model } = await claudeScenario(script, {
      wrapper: managedBy({ 'managed-settings.d/10-hooks.json': { allowManagedHooksOnly: true } }),
    });
    expect(await world.run('flow.yaml')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(
        'allowManagedHooksOnly in /etc/claude-code/managed-settings.d/10-hooks.json',
      ),
    });
    expect(model.turns).toEqual([]);
  },
);

test('a hook that is ignored for a reason that no file shows blocks the step, and says so', async () => {
  const agent = {
    name: 'bound',
    type: 'claude-code',
    args: ['--settings', '{"disableAllHooks":true}'],
  };
  const { world } = await claudeScenario(script, {
    config: { agent: 'bound' },
    files: { '.harness/agents/bound.yaml': JSON.stringify(agent) },
  });
  expect(await world.run('flow.yaml')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('ignore the hook'),
  });
});
