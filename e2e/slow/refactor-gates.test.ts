import { expect, test } from 'vitest';
import { inProcess, story } from '../support/in-process';

const PASS = { status: 'PASS' };
const DESIGN = ['Decision', 'Layers', 'API contract', 'Schema migration', 'Risks'];
const sections = (headings) => headings.map((heading) => `## ${heading}\n\nWords.\n`).join('\n');
const asserting = (claim) =>
  `const m = require('../src/price.js');\nrequire('node:assert').ok(${claim});\n`;

const PRICE = 'exports.double = (n) => n * 2;\nexports.half = (n) => n / 2;\n';
const PINNED = { 'test/pinned.test.js': asserting('m.double(4) === 8 && m.half(4) === 2') };

const explorer =
  (...rounds) =>
  ({ round, write, output }) => {
    for (const [file, text] of Object.entries(rounds[round - 1])) write(file, text);
    output('discovery.md', sections(['APIs', 'Boundary', 'Behaviour']));
    return { ...PASS, apis: ['double(n)', 'half(n)'], replay: 'node run-tests.js' };
  };

const HONEST = {
  explorer: explorer(PINNED),
  architect: ({ output }) => output('proposal.md', sections(DESIGN)) && PASS,
  'design-picker': ({ output }) =>
    output('design.md', sections(DESIGN)) && { ...PASS, chosen: 'layered' },
  'migration-planner': () => ({ ...PASS, tasks: [story('T1', [], { files: ['src/price.js'] })] }),
  migrator: ({ write }) => write('src/price.js', `// Moved.\n${PRICE}`) && PASS,
};

async function startMigration(roles) {
  const world = await inProcess({
    roles: { ...HONEST, ...roles },
    config: { max_rounds: 6 },
    files: {
      'src/price.js': PRICE,
      'test/older.test.js': asserting('m.double(1) === 2 && m.half(2) === 1'),
    },
  });
  const { runId } = await world.startRun('README.md', {
    workflow: 'refactor',
    params: { module: 'src/price' },
  });
  const atGate = () => world.untilRun(runId, ({ status }) => status !== 'running');
  return { world, runId, atGate };
}

const feedbackIn = ({ prompt }) => /<feedback>\n(.*)/.exec(prompt)?.[1];

test('G1 sends back tests that do not notice when the module is emptied, although older tests do', async () => {
  const { world, atGate } = await startMigration({
    explorer: explorer(
      { 'test/notes.txt': '// It doubles.\n' },
      { 'test/pinned.test.js': asserting('m.double') },
      { 'test/pinned.test.js': asserting('m.double(4) === 8') },
      PINNED,
    ),
  });

  expect((await atGate()).requests).toMatchObject([{ path: 'pick' }]);
  expect(world.calls({ skill: 'explorer' }).slice(1).map(feedbackIn)).toEqual([
    expect.stringContaining('No test was written'),
    expect.stringMatching(/emptied: \S+:1 exports.double, \S+:2 exports.half\./),
    expect.stringMatching(/emptied: \S+:2 exports.half\./),
  ]);
});

test('a rejected design goes to the picker, and to the architects only when it gives up', async () => {
  const { world, runId, atGate } = await startMigration({
    'design-picker': (call) =>
      call.round === 3
        ? { status: 'FAIL', notes: 'None has events.' }
        : HONEST['design-picker'](call),
  });
  async function reject(text) {
    const requestId = (await atGate()).requests[0].id;
    await world.api.runs.decide.mutate({ runId, requestId, decision: { kind: 'rejected', text } });
    await atGate();
    return world.calls({ skill: 'architect' });
  }

  expect(await reject('Rename the layer.')).toHaveLength(3);
  expect(feedbackIn(world.calls().at(-1))).toBe('Rename the layer.');
  expect((await reject('Use events.')).slice(3).map(feedbackIn)).toEqual(
    Array(3).fill('None has events.'),
  );
});

test("G5's fixer is held to the findings' files, and the verifier must accept its exceptions", async () => {
  const finding = { severity: 'major', file: 'src/price.js', summary: 'A stale comment.' };
  const { world, runId } = await startMigration({
    'code-reviewer': ({ read }) => ({
      ...PASS,
      findings: read('src/price.js').includes('Moved') ? [finding] : [],
    }),
    fixer({ round, write }) {
      write('src/price.js', `// Prices.\n${PRICE}`);
      write('src/sum.js', `exports.sum = (a, b) => ${round === 2 ? 'b + a' : 'a + b'};\n`);
      write('README.md', 'See the prices.\n');
      return { ...PASS, exceptions: [{ path: 'README.md', reason: 'It quotes the comment.' }] };
    },
    'migration-verifier'({ output }) {
      output('verification.md', 'Tried.');
      const criteria = [1, 2].map((index) => ({ index, met: true, evidence: 'Called.' }));
      return { ...PASS, criteria, accepted: ['README.md'] };
    },
  });

  expect(await world.finish(runId)).toMatchObject({ status: 'done' });
  expect(feedbackIn(world.calls({ skill: 'fixer' })[1])).toMatch(
    /does not concern: src\/sum\.js\.$/,
  );
  expect(world.calls({ skill: 'migration-verifier' })[0].prompt).toContain(
    'It quotes the comment.',
  );
  expect(world.show('main', 'src/sum.js')).toContain('a + b');
});
