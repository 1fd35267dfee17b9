import fs from 'node:fs';
import { expect, test } from 'vitest';
import { parsePatch } from '../../components/diff/parse';
import { inProcess, latch, story } from '../support/in-process';

const wide = (id) => story(id, [], { files: ['docs/**'] });
const lines = (...some) => `${some.join('\n')}\n`;
const LIST = ['1', '2', '3', '4', '5', '6', '7', '8', '9'];

test("a round's diff has what it deleted and restored, and nothing that the base gained", async () => {
  const mayFail = latch();
  const world = await inProcess({
    stories: [wide('A'), wide('B')],
    files: { 'docs/old.md': 'Old.\n', 'docs/list.md': lines(...LIST) },
    roles: {
      coder({ id, round, cwd, write, read, honest }) {
        if (id === 'B') write('docs/list.md', read('docs/list.md').replace('9', 'nine'));
        else if (round === 1) {
          write('docs/list.md', read('docs/list.md').replace('1', 'one'));
          write('docs/scratch.md', 'For now.\n');
          fs.rmSync(`${cwd}/docs/old.md`);
        } else {
          fs.rmSync(`${cwd}/docs/scratch.md`);
          write('docs/old.md', 'Old.\n');
        }
        return { ...honest(), files_touched: undefined };
      },
      async validator({ id, round, honest }) {
        if (id === 'B') await mayFail;
        if (id !== 'A' || round > 1) return honest();
        mayFail.open();
        await world.untilRun(runId, ({ stories }) => stories[1].status === 'done');
        return { ...honest(), status: 'FAIL', notes: 'Put the documents back.' };
      },
    },
  });
  const { runId } = await world.startRun();
  await world.finish(runId);
  const { attempts } = await world.api.runs.step.query({ runId, path: 'stories/A/code' });
  const [earlier, later] = attempts.map(({ outcome }) => outcome.code);

  const patch = await world.api.review.diffOfVersions.query({ runId, earlier, later });

  expect(later.base).not.toBe(earlier.base);
  expect(parsePatch(patch).map(({ change, name }) => `${change} ${name}`)).toEqual([
    'added docs/old.md',
    'deleted docs/scratch.md',
    'modified src/A.js',
  ]);
});

test('after an early delivery, the run says which stories are delivered and which are not', async () => {
  const delivered = latch();
  const world = await inProcess({
    stories: [story('A'), story('B')],
    config: { gates: { plan: false } },
    roles: {
      async coder({ id, honest }) {
        if (id === 'B') await delivered;
        return honest();
      },
    },
  });
  const { runId } = await world.startRun();
  const part = () => world.api.review.deliveredPart.query({ runId });
  await world.untilRun(runId, ({ stories }) => stories[0]?.status === 'done');
  expect(await part()).toBeNull();

  await world.api.steering.deliver.mutate({ runId });
  await world.untilRun(runId, (run) => run.delivered);
  delivered.open();
  await world.untilRun(runId, ({ status }) => status === 'waiting');
  expect(await part()).toEqual({ delivered: ['A'], since: ['B'] });

  await world.finish(runId);
  expect(await part()).toBeNull();
});
