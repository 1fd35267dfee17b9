import { expect, test } from 'vitest';
import { scenario, story, until } from '../support/scenario';

const PASS = { status: 'PASS' };
const met = [{ index: 1, met: true, evidence: 'Tried.' }];

test('harness ask refuses too many subtasks and invented lines, and an unlisted command waits for a person even with --yes', async () => {
  const subtask = (id) => story(id, [], { files: [] });
  const roles = {
    conductor: ({ prompt }) => ({
      ...PASS,
      subtasks: prompt.includes('Where is the sum')
        ? []
        : [subtask('T1'), subtask('T2')].slice(0, prompt.includes('the limit is 1') ? 1 : 2),
    }),
    searcher: () => ({ ...PASS, places: [] }),
    reader: ({ round, id }) => ({
      ...PASS,
      summary: `In src/sum.js:${round === 1 && !id ? 99 : 1}.`,
      sources: [],
    }),
    planner: () => ({
      ...PASS,
      proof: ['node test/T1.test.js && echo proven'],
      steps: ['Write it.'],
      files: ['src/T1.js', 'test/T1.test.js'],
    }),
    editor({ write }) {
      write('src/T1.js', 'exports.ok = true;\n');
      write('test/T1.test.js', "require('node:assert').ok(require('../src/T1.js').ok);\n");
      return PASS;
    },
    'change-reviewer': () => ({ ...PASS, findings: [], out_of_scope: [], criteria: met }),
    'memory-keeper': () => ({ ...PASS, memories: [] }),
  };
  const world = await scenario({ roles });
  await world.serve();
  const answered = await world.start('ask', 'Where is the sum?').ended;
  expect(answered.stdout).toContain('src/sum.js:1  exports.sum');
  expect(answered.stderr).not.toContain('branch');
  expect(world.calls({ skill: 'reader' })[1].prompt).toContain('do not exist: src/sum.js:99');

  expect(await world.harness('ask', 'Add T1', '--folder', '../elsewhere')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('is not in the repository'),
  });
  expect(
    await world.harness('start', 'task', '--param', 'request=x', '--param', 'folder=src'),
  ).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('folders'),
  });
  const asked = await world.harness(
    'ask',
    'Add T1',
    '--max-subtasks',
    '1',
    '--folder',
    './src/',
    '--folder',
    `${world.repo}/test`,
    '--yes',
  );
  expect(asked).toMatchObject({
    code: 3,
    stories: [{ id: 'T1' }],
    stderr: expect.stringContaining('&& echo proven'),
  });
  await world.harness('answer', asked.run, 'yes');
  expect((await world.harness('resume', asked.run, '--yes')).code).toBe(0);
  expect(world.calls({ skill: 'change-reviewer' })[0].prompt).toContain('proven\\n(exit status 0)');
  expect(world.show('main', 'src/T1.js')).toBeDefined();
});

test('memory reaches later runs, and what a triggered run proposed waits for a person', async () => {
  const steps =
    'steps: [{ id: note, skill: note, params: { topic: invoices }, human_review: "${input.gated}" }]';
  const files = {
    '.harness/skills/note/skill.yaml':
      'name: note\ninputs: [{ name: topic }]\noutputs: [{ name: memories, type: "list[memory]" }]',
    '.harness/skills/note/prompt.md': 'About {{topic}}.',
    '.harness/tasks/note.yaml': `name: note\ninputs: [{ name: gated, type: bool }]\ntrigger: { type: git }\n${steps}`,
  };
  let text = 'Invoices round down.';
  const world = await scenario({
    files,
    roles: { note: () => ({ ...PASS, memories: [{ kind: 'fact', text }] }) },
  });
  const { api, untilRun } = await world.serve();
  const { id: projectId } = await api.projects.add.mutate({
    source: 'existing',
    location: world.repo,
  });
  const start = async (params) =>
    (await api.runs.start.mutate({ projectId, workflow: 'note', params })).id;
  async function nextPrompt() {
    await untilRun(await start(), ({ status }) => status === 'done');
    return world.calls().at(-1).prompt;
  }

  const runId = await start({ gated: true });
  const rejection = { kind: 'rejected', text: 'Number the invoices by year.' };
  for (const decision of [rejection, rejection, { kind: 'approved' }]) {
    const { requests } = await untilRun(runId, ({ status }) => status === 'waiting');
    await api.runs.decide.mutate({ runId, requestId: requests[0].id, decision });
  }
  text = 'invoices round down';
  expect(await nextPrompt()).toMatch(
    /<memory>(?=[^]*\(feedback\) Number the invoices)(?=[^]*\(fact\) Invoices round down)/,
  );
  expect(
    (await api.memory.list.query({ projectId }))
      .map(({ kind, sources }) => [kind, sources.length])
      .sort(),
  ).toEqual([
    ['fact', 2],
    ['feedback', 1],
  ]);

  text = 'Invoices need no tests.';
  await world.harness('hooks', 'install');
  world.git('commit', '--allow-empty', '--message=From outside');
  const entry = await until(async () =>
    (await api.memory.list.query({ projectId })).find(({ accepted }) => !accepted),
  );
  text = 'Logos are SVG.';
  expect(await nextPrompt()).not.toContain('need no tests');
  await api.memory.change.mutate({ projectId, id: entry.id, accepted: true });
  const prompt = await nextPrompt();
  expect(prompt).toContain('need no tests');
  expect(prompt).not.toContain('Logos');
});
