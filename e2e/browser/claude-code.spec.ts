import fs from 'node:fs';
import { TEST_CLAUDE } from '../support/environment';
import { designText, story } from '../support/scripted-agent';
import { MADE_UP_KEY, startScriptedModel } from '../support/scripted-model';
import { PROSE, expect, latch, openGate, test } from './fixtures';

const FEEDBACK = 'Call it "greeting", and keep @/etc/hostname as plain text.';

/** What the scripted model tells the real Claude Code to do, in each role. */
async function script({ system, prompt, output, results }, coderMayEnd) {
  const write = (name, content) => ['Write', { file_path: `${output}/${name}`, content }];
  const result = (fields) => ['StructuredOutput', { status: 'PASS', ...fields }];
  const files = ['src/greet.js', 'test/greet.test.js'];
  if (system.includes('You plan the work')) {
    return [
      result({
        stories: [
          story('US-001', [], {
            title: prompt.includes(FEEDBACK) ? 'Greeting' : 'Hello',
            page: false,
          }),
        ],
      }),
    ];
  }
  if (system.includes('You design one story')) {
    return [write('design-v1.md', designText('US-001')), result({ files })];
  }
  if (system.includes('signs off the design')) {
    return [
      write('design-v2.md', designText('US-001')),
      write('design-review-report.md', 'Nothing needed changing.'),
      result({ files }),
    ];
  }
  if (system.includes('really done')) {
    return [
      ['Bash', { command: "node -p \"require('./src/greet.js')('team')\"" }],
      write('test-report.md', `It printed: ${results[0]?.text}`),
      result({ criteria: [{ index: 1, met: true, evidence: 'Ran it.' }] }),
    ];
  }
  if (results.length === 4) await coderMayEnd;
  return [
    ['Write', { file_path: files[0], content: 'module.exports = (name) => `Bye, ${name}`;\n' }],
    ['Edit', { file_path: files[0], old_string: 'Bye', new_string: 'Hello' }],
    [
      'Write',
      {
        file_path: files[1],
        content: "require('node:assert').equal(require('../src/greet.js')('you'), 'Hello, you');\n",
      },
    ],
    ['Bash', { command: 'node run-tests.js && echo all green' }],
    write('implementation.md', 'One function and its test.'),
    result({ files_touched: files }),
  ];
}

/**
 * With Claude Code only on the path. Its wrapper leaves a mark, to tell it from the copy among the
 * harness's dependencies.
 */
function startAsReadmeSays(world) {
  const claude = world.write(
    '../bin/claude',
    `#!/bin/sh\ntouch "${world.root}/bin/was-run" 2>/dev/null\nexec ${TEST_CLAUDE} "$@"\n`,
  );
  fs.chmodSync(claude, 0o755);
  delete world.env.HARNESS_CLAUDE;
  world.env.PATH = `${world.root}/bin:${world.env.PATH}`;
  return world.serve({ throughNpm: true });
}

test('from `npm start` and the sign-in form, a PRD goes to commits on main, through the real Claude Code and a scripted model', async ({
  page,
  ownDashboard,
}) => {
  const coderMayEnd = latch();
  const model = await startScriptedModel((turn) => script(turn, coderMayEnd));
  try {
    const { world } = await ownDashboard(
      { env: { ANTHROPIC_BASE_URL: model.url }, config: { agent: 'claude' } },
      startAsReadmeSays,
    );
    await page.getByLabel('API key or subscription token').fill(MADE_UP_KEY);
    await page.getByRole('button', { name: 'Save sign-in' }).click();
    await expect(
      page.getByRole('status').filter({ hasText: 'saved in the data folder' }),
    ).toBeVisible();
    await page.getByRole('main').getByRole('link', { name: 'New project' }).click();
    await expect(page.getByText('Trial: the browser loads a page.')).toBeVisible();
    await page.getByLabel('Folder', { exact: true }).fill(world.repo);
    await page.getByRole('button', { name: 'Create project' }).click();
    await page.getByLabel('Upload a PRD').setInputFiles(world.write('../PRD.md', PROSE));
    await page.getByRole('button', { name: 'Start run' }).click();

    await openGate(page, 'Review the plan');
    await expect(page.getByText('Hello', { exact: true }).first()).toBeVisible();
    await page.getByRole('button', { name: 'Send back' }).click();
    await page.getByLabel('Feedback').fill(FEEDBACK);
    await page.getByRole('button', { name: 'Send feedback' }).click();
    await expect(page.getByText('Greeting', { exact: true }).first()).toBeVisible();
    await page.getByRole('button', { name: 'Approve', exact: true }).click();

    const call = page
      .getByRole('log')
      .getByRole('button', { name: 'Bash node run-tests.js && echo all green' });
    await expect(call).toHaveAttribute('aria-expanded', 'false');
    await call.click();
    await expect(page.getByRole('log').getByText('all green', { exact: true })).toBeVisible();
    coderMayEnd.open();
    await openGate(page, 'Review the delivery');
    await expect(page.getByText('Ready for main').first()).toBeVisible();
    expect(world.show('main', 'src/greet.js')).toBeUndefined();
    await page.getByRole('button', { name: 'Approve', exact: true }).click();

    await expect
      .poll(() => world.git('log', '--first-parent', '--format=%s', 'main'))
      .toBe('feat: [US-001] - Greeting\nStart');
    expect(world.show('main', 'src/greet.js')).toContain('Hello');
    expect(model.turns.flatMap(({ results }) => results).filter(({ failed }) => failed)).toEqual(
      [],
    );
    expect(model.turns.at(-1).results[0].text).toContain('Hello, team');
    expect(model.turns.at(-1).headers['x-api-key']).toBe(MADE_UP_KEY);
    expect(fs.existsSync(`${world.root}/bin/was-run`)).toBe(true);
  } finally {
    model.close();
  }
});
