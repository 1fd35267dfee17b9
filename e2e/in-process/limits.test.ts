import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { exportRun } from '../../server/control/views/export';
import { inProcess, story } from '../support/in-process';

const WRITE = {
  '.harness/skills/note/skill.yaml': 'name: note\n',
  '.harness/skills/note/prompt.md': 'Note.\n',
  'flow.yaml': 'name: flow\nsteps: [{ id: note, skill: note }]\n',
};
const nested = (depth) => JSON.parse(`${'['.repeat(depth)}${']'.repeat(depth)}`);

test.each([
  ['64 levels', () => nested(20_000)],
  ['10 MB', () => 'x'.repeat(11_000_000)],
])('a result past the limit of %s is refused, and the agent is told', async (limit, tests) => {
  const results = [{ status: 'PASS', tests: tests() }, { status: 'PASS' }];
  const world = await inProcess({ files: WRITE, roles: { note: () => results.shift() } });
  expect(await world.run('flow.yaml')).toMatchObject({ status: 'done' });
  expect(world.calls()[1].prompt).toContain(`limit of ${limit}`);
});

test.runIf(process.platform === 'linux')(
  'an output file whose name is not UTF-8 costs no attempt',
  async () => {
    function note({ env }) {
      fs.writeFileSync(Buffer.from([...Buffer.from(`${env.HARNESS_OUT}/`), 0xb5, 0xc7]), '');
      return { status: 'PASS' };
    }
    const world = await inProcess({ files: WRITE, roles: { note } });
    expect([(await world.run('flow.yaml')).status, world.calls().length]).toEqual(['done', 1]);
  },
);

test.each([
  ['a workflow that contains itself', 'name: a\nsteps: &all [{ id: a, steps: *all }]\n', {}],
  ['a deep workflow', `name: a\nsteps: ${'['.repeat(20_000)}${']'.repeat(20_000)}`, {}],
  ['a deep parameter', WRITE['flow.yaml'], { a: nested(100) }],
])('%s is refused', async (_, text, params) => {
  const world = await inProcess({ files: { ...WRITE, 'flow.yaml': text }, runner: false });
  await expect(world.startRun('flow.yaml', { params })).rejects.toThrow(/64 levels/);
});

test('a long Chinese id and a garbled log line stop neither a run nor its export', async () => {
  const id = '故事'.repeat(60);
  const world = await inProcess({
    stories: [story(id), story('B', [id])],
    config: { gates: { plan: false, design: true } },
    roles: {
      coder: () => ({ status: 'BLOCKED', blockers: ['Which font?'] }),
    },
  });
  const { runId } = await world.startRun();
  await world.finish(runId);
  expect(world.calls({ skill: 'designer', id: 'B' })).toHaveLength(1);
  const { logs } = world.control;
  const file = path.join(logs.folderOf(logs.list()[0]), '0.jsonl');
  fs.writeFileSync(file, `\0\0{"at\nnull\n${fs.readFileSync(file, 'utf8')}`);

  const files = await Array.fromAsync(exportRun(world.control, runId));
  const names = files.flatMap(({ name }) => name.split('/'));
  expect(Math.max(...names.map((name) => Buffer.byteLength(name)))).toBeLessThan(256);
  expect(files.filter(({ content }) => String(content).includes('damaged line'))).toHaveLength(1);
});

test('a pin that would not fit in a prompt is refused', async () => {
  const { api, addProject } = await inProcess({ runner: false });
  const { id: projectId } = await addProject();
  for (let index = 0; index < 7; index++) {
    await api.memory.add.mutate({ projectId, kind: 'fact', text: `${index}${'字'.repeat(590)}` });
  }
  const [last, ...others] = await api.memory.list.query({ projectId });
  const pin = ({ id }) => api.memory.change.mutate({ projectId, id, pinned: true });
  for (const entry of others) await pin(entry);
  await expect(pin(last)).rejects.toThrow(/4000 tokens/);
});
