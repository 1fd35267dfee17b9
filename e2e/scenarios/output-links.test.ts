import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scenario, story } from '../support/scenario';
import { designText } from '../support/scripted-agent';

test('the runner follows no link out of the output folder: not a file, a folder, a required document or the result', async () => {
  const PRIVATE = 'not for any agent';
  const tricks = [
    (link) => link('result.json', 'result.json'),
    (link, call) => {
      link('notes.md', 'design-v1.md');
      return { status: 'PASS', files: call.ownFiles };
    },
    (link, call) => {
      link('notes.md', 'extra.md');
      link('.', 'screenshots');
      return call.honest();
    },
  ];
  const designer = (call) =>
    tricks.shift()(
      (target, name) =>
        fs.symlinkSync(path.join(outside, target), path.join(call.env.HARNESS_OUT, name)),
      call,
    );
  const world = await scenario({
    stories: [story('A')],
    config: { gates: { plan: false, design: true } },
    roles: { designer },
  });
  const outside = path.dirname(world.write('../outside/notes.md', designText(PRIVATE)));
  world.write('../outside/result.json', JSON.stringify({ status: 'BLOCKED', blockers: [PRIVATE] }));

  const server = await world.serve();
  const { runId } = await server.startRun();
  await server.untilRun(runId, ({ status }) => status !== 'running');
  await server.api.runs.resume.mutate({ runId });
  await server.untilRun(runId, ({ requests }) => requests.length > 0);
  const { attempts } = await server.api.runs.step.query({ runId, path: 'stories/A/design' });
  expect(attempts.map(({ outcome }) => outcome.kind)).toEqual(['error', 'error', 'passed']);
  expect(
    attempts
      .flatMap(({ artifacts }) => artifacts.map(({ name }) => name))
      .filter((name) => name !== 'prompt.md'),
  ).toEqual(['design-v1.md']);
  const stored = fs
    .readdirSync(world.env.HARNESS_HOME, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /artifacts|logs/.test(entry.parentPath));
  expect(stored.length).toBeGreaterThan(0);
  expect(
    stored.filter((entry) =>
      fs.readFileSync(path.join(entry.parentPath, entry.name), 'utf8').includes(PRIVATE),
    ),
  ).toEqual([]);
});
