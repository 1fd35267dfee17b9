import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT_ROOT } from '../support/environment';
import { scenario, story } from '../support/scenario';
import { startRegistry } from './registry';
import { commitResultOf, deliverFiles, meeting, roundsOf, succeed } from './support';

const manifest = (name, more) =>
  `${JSON.stringify({ name, private: true, type: 'module', scripts: { test: 'vitest run' }, devDependencies: { vitest: '*' }, ...more }, null, 2)}\n`;
const spec = (imports, name, body) =>
  `import { expect, test } from 'vitest';\n${imports}\ntest('${name}', () => ${body});\n`;

const FILES = {
  'run-tests.js': null,
  'src/sum.js': null,
  'test/sum.test.js': null,
  'package.json': '{ "private": true }\n',
  'pnpm-workspace.yaml': 'packages: [packages/*]\nupdateNotifier: false\n',
  'packages/core/package.json': manifest('core', { main: 'index.js' }),
  'packages/core/index.js': "export const currency = 'EUR';\n",
  'packages/core/old.test.js': spec(
    '',
    'rounds like the old system',
    'expect(0.1 + 0.2).toBe(0.3)',
  ),
  'packages/web/package.json': manifest('web', { dependencies: { core: 'workspace:*' } }),
  'packages/web/price.test.js': spec(
    "import { currency } from 'core';",
    'shows euros',
    "expect(currency).toBe('EUR')",
  ),
};

test('a pnpm monorepo: a red test in one package hides nothing in another, and the lock file is regenerated with no model', async () => {
  const together = meeting(2);
  const moduleOf = (folder, id, source, value) => ({
    [`packages/${folder}/${id}.js`]: source,
    [`packages/${folder}/${id}.test.js`]: spec(
      `import value from './${id}.js';`,
      `gives ${id}`,
      `expect(value).toBe('${value}')`,
    ),
  });
  const world = await scenario({
    stories: [
      story('dates', [], { files: ['packages/web/**'] }),
      story('charts', [], { files: ['packages/web/**'] }),
      story('dollars', [], { files: ['packages/core/**'] }),
    ],
    files: FILES,
    config: { checks: undefined },
    env: await startRegistry(),
    roles: {
      async coder(call) {
        const { id, round } = call;
        if (id === 'dollars') {
          const index = `export const currency = '${round === 1 ? 'USD' : 'EUR'}';\n`;
          return deliverFiles(call, {
            ...moduleOf('core', id, "export default 'USD';\n", 'USD'),
            'packages/core/index.js': index,
          });
        }
        await together();
        await succeed(call, `pnpm --filter web add tiny-${id}`);
        return deliverFiles(
          call,
          moduleOf('web', id, `export { default } from 'tiny-${id}';\n`, `tiny-${id}`),
          ['packages/web/package.json', 'pnpm-lock.yaml'],
        );
      },
    },
  });
  // The harness takes its own dependencies' programs off the path, so this user gets pnpm in a
  // folder of theirs.
  fs.mkdirSync(`${world.root}/bin`);
  fs.symlinkSync(
    path.join(PROJECT_ROOT, `node_modules/@pnpm/exe.${process.platform}-${process.arch}/pnpm`),
    `${world.root}/bin/pnpm`,
  );
  world.env.PATH = `${world.root}/bin:${world.env.PATH}`;
  await commitResultOf(world, 'pnpm install --lockfile-only --no-frozen-lockfile');

  const result = await world.run();
  expect(roundsOf(result), result.stderr).toEqual({ dates: 1, charts: 1, dollars: 2 });
  expect(result.code, result.stderr).toBe(0);
  expect(result.stderr).toContain('will not count:\n  old.test.js › rounds like the old system');
  expect(world.calls({ skill: 'coder', round: 2 })[0].prompt).toContain(
    'Tests that fail (1):\n- price.test.js › shows euros',
  );
  expect(result.outputs.deliver.checks).toMatchObject([
    { command: 'pnpm -r --no-bail run test', tests: { passed: 4, failed: [] } },
  ]);
  expect(world.show('main', 'pnpm-lock.yaml')).toMatch(
    /tiny-charts@1\.0\.0:[^]*tiny-dates@1\.0\.0:/,
  );
});
