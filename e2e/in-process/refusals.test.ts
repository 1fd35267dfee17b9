import fs from 'node:fs';
import os from 'node:os';
import { expect, test } from 'vitest';
import { loadPerson, requireRole } from '../../server/control/people/access';
import { inProcess, story } from '../support/in-process';

const idle = (options) => inProcess({ runner: false, stories: [story('A')], ...options });
const refusalOf = (call) => call.then(expect.unreachable, ({ data }) => data);

test.each(['my branch', 'a..b', '-x', 'HEAD', 'x.lock'])(
  'an empty repository on the branch "%s" is refused, and leaves nothing behind',
  async (baseBranch) => {
    const world = await idle();
    const location = `${world.root}/new/app`;

    expect(
      await refusalOf(world.addProject({ source: 'empty', location, baseBranch })),
    ).toMatchObject({
      code: 'BAD_REQUEST',
      text: { en: expect.stringContaining('cannot be the name of a branch') },
    });
    expect(fs.existsSync(`${world.root}/new`)).toBe(false);
  },
);

test('an empty repository where a file is in the way is refused', async () => {
  const world = await idle();
  const location = `${world.repo}/src/sum.js/app`;

  expect(await refusalOf(world.addProject({ source: 'empty', location }))).toMatchObject({
    code: 'BAD_REQUEST',
    text: { en: expect.stringContaining('cannot be made') },
  });
});

test('~ stands for the home folder, in a new repository and in one that is there', async () => {
  const world = await idle();

  const made = await world.addProject({ source: 'empty', location: '~/app' });

  expect(made.location).toBe(`${os.homedir()}/app`);
  expect(await world.addProject({ location: '~/app' })).toMatchObject({ id: made.id });
});

test('a token that may only read blames its own role, and not its holder', async () => {
  const world = await idle();
  const { id: projectId } = await world.addProject();
  await world.join(projectId, 'lead', 'admin');
  const holding = (scope) => loadPerson(world.control.db, 'lead', scope);
  const reader = await holding({ role: 'viewer', projectId: null });
  const stranger = await holding({ role: 'admin', projectId: 'another' });

  expect(() => requireRole(reader, projectId, 'member')).toThrow(
    'This token has the role "viewer"',
  );
  expect(() => requireRole(stranger, projectId, 'member')).toThrow('for another project');
});

test.each([
  [
    { budget: { run_usd: 0 } },
    'Dollars for the run: It must be more than 0.',
    '整个运行的美元预算：必须大于 0。',
  ],
  [{ slots: 300 }, 'Agents at once: It must be at most 256.', '同时运行的智能体：不能大于 256。'],
  [
    { reviews: { plan: { reviewers: ['nobody'] } } },
    'Reviewers: That is not an email address.',
    '审阅人：这不是有效的邮箱地址。',
  ],
])('the setting %j is refused in the words of its form', async (config, en, zh) => {
  const world = await idle();

  expect((await refusalOf(world.addProject({ config }))).text).toEqual({ en, zh });
});

test('a missing parameter is refused with no word of a flag, which the command line adds', async () => {
  const world = await idle();
  const { id: projectId } = await world.addProject();

  expect(
    await refusalOf(world.api.runs.start.mutate({ projectId, workflow: 'task' })),
  ).toMatchObject({
    refusal: 'missingParameter',
    text: { en: 'The parameter "request" is required.' },
  });
});

test.each([{ folders: ['src'] }, { max_subtasks: '2' }])(
  'the prd workflow refuses the limit %j, which it would not keep',
  async (limits) => {
    const world = await idle();
    const { id: projectId } = await world.addProject();

    await expect(
      world.api.runs.ask.mutate({ projectId, request: 'Add B.', workflow: 'prd', limits }),
    ).rejects.toThrow('cannot be held to folders');
  },
);

test('a run whose skill names no known agent is refused with the file and the line', async () => {
  const world = await idle({
    files: {
      '.harness/skills/ship/skill.yaml': 'name: ship\nagent: scriptd\n',
      '.harness/skills/ship/prompt.md': 'Ship it.\n',
    },
  });
  const workflow = world.write('../ship.yaml', 'name: ship\nsteps: [{ id: ship, skill: ship }]\n');

  await expect(world.startRun(workflow)).rejects.toThrow(
    'skills/ship/skill.yaml:2: There is no agent "scriptd". Did you mean "scripted"?',
  );
});
