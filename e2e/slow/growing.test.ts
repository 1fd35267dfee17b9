import { expect, test } from 'vitest';
import { inProcess } from '../support/in-process';
import { example } from '../support/workflows';

const PASS = { status: 'PASS' };
const list = (...passes) =>
  JSON.stringify(
    passes.map((each) => ({ description: 'Count', steps: ['GET /count'], passes: each })),
  );
const serving = (status) =>
  `require('node:http').createServer(({ url }, response) => response.writeHead(${status}).end()).listen(process.env.PORT);\n`;
const testOf = (id) =>
  `require('node:test')('${id} works', () => require('node:assert').ok(require('../src/${id}.js').ok));\n`;

function build({ id, write }) {
  write(`src/${id}.js`, 'exports.ok = true;\n');
  write(`test/${id}.test.js`, testOf(id));
  return { ...PASS, progress: 'Built.' };
}

const ROLES = {
  'feature-builder': build,
  'feature-verifier'({ output }) {
    output('test-report.md', 'Fine.');
    return { ...PASS, criteria: [{ index: 1, met: true, evidence: 'Tried.' }] };
  },
};

const grow = ({ roles, files, config }) =>
  inProcess({
    roles: { ...ROLES, ...roles },
    config,
    files: { 'init.sh': 'exec node app.js\n', 'feature_list.json': list(false), ...files },
  });
const run = (world) => world.run('README.md', { workflow: 'features' });

test('an app that answers 404 to everything is not verified, and one that serves a path of its features is', async () => {
  const world = await grow({
    config: { preview: 'sh init.sh' },
    files: { 'app.js': serving(404) },
    roles: {
      'feature-builder'(call) {
        if (call.round > 1) call.write('app.js', serving("url === '/count' ? 200 : 404"));
        return build(call);
      },
    },
  });

  expect(await run(world)).toMatchObject({ status: 'done' });
  expect(world.calls()[0].prompt).toContain('answers 404 to everything');
  expect(world.calls({ skill: 'feature-verifier' })).toMatchObject([{ round: 2 }]);
});

test('a basic feature that has broken since it landed is repaired before the next is verified', async () => {
  const world = await grow({
    config: { checks: { test: 'node --test' } },
    roles: {
      'feature-builder'(call) {
        if (call.round > 1) call.write('src/F-001.js', 'exports.ok = true;\n');
        return build(call);
      },
    },
  });
  await run(world);
  world.write('src/F-001.js', 'exports.ok = false;\n');
  world.write('feature_list.json', list(true, false));
  world.git('mv', 'test/sum.test.js', 'test/acceptance.test.js');
  world.git('commit', '--all', '--message=Break the first feature');

  expect(await run(world)).toMatchObject({ status: 'done' });
  expect(world.calls({ id: 'F-002' })[0].prompt).toMatch(/basic features fail[^]*F-001 works/);
  expect(world.show('main', 'src/F-001.js')).toContain('true');
});

/** The built-in workflow, with one feature counting as a long run. */
const shortLongRun = Object.fromEntries(
  Object.entries(example('features')).map(([file, text]) => [file, text.replace('>= 10', '>= 1')]),
);

const cleaning = (source) =>
  grow({
    files: shortLongRun,
    roles: {
      cleaner: ({ write }) => write('src/F-001.js', source) && PASS,
      'clean-up-verifier': () => PASS,
    },
  });

test('a long run ends with a clean-up', async () => {
  const world = await cleaning('module.exports = { ok: true };');

  await run(world);

  expect(world.show('main', 'src/F-001.js')).toBe('module.exports = { ok: true };');
  expect(world.calls().at(-1).skill).toBe('clean-up-verifier');
});

test('a clean-up that changes behaviour is left out, and the features are delivered', async () => {
  const world = await cleaning('exports.ok = false;');

  expect(await run(world)).toMatchObject({
    status: 'done',
    leftOut: [{ en: expect.stringContaining('clean_up was left out') }],
  });
  expect(world.show('main', 'src/F-001.js')).toBe('exports.ok = true;');
});
