import { expect, test } from 'vitest';
import { inProcess, story } from '../support/in-process';

const PASS = { status: 'PASS' };
const FILES = ['package.json', 'src/pad.js', 'test/pad.test.js'];

const ROLES = {
  conductor: () => ({ ...PASS, subtasks: [story('T1', [], { files: [] })] }),
  searcher: () => ({ ...PASS, places: [] }),
  reader: () => ({ ...PASS, summary: 'Nothing pads yet.', sources: [] }),
  planner: () => ({ ...PASS, proof: ['node run-tests.js'], steps: ['Pad.'], files: FILES }),
  editor({ round, write }) {
    write(FILES[0], round === 1 ? '{"dependencies":{"left-pad":"1"}}' : '{}');
    write(FILES[1], 'exports.width = 2;\n');
    write(FILES[2], "require('node:assert').ok(require('../src/pad.js').width);\n");
    return PASS;
  },
  'change-reviewer': () => ({
    ...PASS,
    findings: [],
    out_of_scope: [],
    criteria: [{ index: 1, met: true, evidence: 'Read.' }],
  }),
  'memory-keeper': () => ({ ...PASS, memories: [] }),
};

test.each([
  ['yes', '{"dependencies":{"left-pad":"1"}}'],
  ['No, use padStart.', '{}'],
])('a new dependency waits for a person, and after "%s" main has %s', async (text, manifest) => {
  const world = await inProcess({
    roles: ROLES,
    config: { setup: 'true' },
    files: { 'package.json': '{}' },
  });
  const { id: runId, requests } = await world.run('README.md', {
    workflow: 'task',
    params: { request: 'Pad the numbers' },
  });
  expect(requests).toMatchObject([{ question: expect.stringContaining('package.json: left-pad') }]);

  const decision = { kind: 'answered', text };
  await world.api.runs.decide.mutate({ runId, requestId: requests[0].id, decision });

  expect(await world.finish(runId)).toMatchObject({ status: 'done' });
  expect(world.show('main', 'package.json')).toBe(manifest);
});

const NEW_TEST = "require('node:assert').equal(require('../src/sum.js').less(3, 1), 2);";
const LCOV = String.raw`mkdir -p generated; printf 'SF:src/sum.js\nDA:3,0\nend_of_record\n' > generated/lcov.info`;

test.each([
  ['that Node measures', {}, 'src/sum.js: 2-4'],
  ['that a check writes', { coverage: LCOV }, 'src/sum.js: 3'],
])(
  "test-gen reads the coverage %s, and leaves its tests on the run's branch",
  async (_, checks, missed) => {
    const world = await inProcess({
      config: { checks: { test: 'node run-tests.js', ...checks } },
      roles: {
        'test-gen': ({ write }) =>
          write('test/less.test.js', NEW_TEST) && { ...PASS, proposed: [] },
      },
      files: {
        'src/sum.js':
          'exports.sum = (a, b) => a + b;\nexports.less = (a, b) => {\n  return a - b;\n};\n',
        'flow.yaml': 'name: flow\nsteps: [{ id: tests, skill: test-gen }]',
      },
    });

    const { branch } = await world.run('flow.yaml');

    expect(world.calls()[0].prompt).toContain(`- ${missed}\n`);
    expect(world.show(branch, 'test/less.test.js')).toBe(NEW_TEST);
  },
);
