import { expect, onTestFinished, test } from 'vitest';
import { loadRun } from '../../server/control/core/live-run';
import { followClock } from '../../server/control/dispatch/clock';
import { handleQueuedEvents, queueEvent } from '../../server/control/triggers/inbox';
import { fireSchedules, scheduleReader } from '../../server/control/triggers/schedules';
import { inProcess, until } from '../support/in-process';

const workflow = (name, trigger) =>
  JSON.stringify({
    name,
    trigger,
    steps: [{ id: 'only', skill: 'shell', params: { command: 'true' } }],
  });

async function withWorkflows(tasks) {
  const files = Object.entries(tasks).map(([file, text]) => [`.harness/tasks/${file}.yaml`, text]);
  const world = await inProcess({ files: Object.fromEntries(files), runner: false });
  const { id: projectId } = await world.addProject();
  const runs = () => world.control.db.run.findMany({ orderBy: { workflow: 'asc' } });
  return { ...world, projectId, runs };
}

async function fireAll({ control, sleep }, count) {
  await scheduleReader(control)();
  await until(async () => (await control.db.schedule.count()) === count);
  await sleep(86_400_000);
  await fireSchedules(control);
  await handleQueuedEvents(control);
}

const daily = (schedule, params) => ({ type: 'cron', schedule, timezone: 'UTC', params });

test('schedules that fall due together each start a run', async () => {
  const triggers = [
    daily('0 9 * * *', { region: 'a' }),
    daily('0 9 * * *', { region: 'b' }),
    daily('0 9 */1 * *', { region: 'c' }),
  ];
  const world = await withWorkflows({ report: workflow('report', triggers) });
  await fireAll(world, 2);
  expect((await world.runs()).map(({ input }) => input.region).sort()).toEqual(['a', 'b', 'c']);
});

test('two files with one name are two workflows', async () => {
  const text = workflow('report', daily('0 9 * * *'));
  const world = await withWorkflows({ report: text, copy: text });
  await fireAll(world, 2);
  expect((await world.runs()).map((run) => run.workflow)).toEqual(['copy', 'report']);
});

test('a webhook that failed on a mistake in its workflow can be sent again, and then only once', async () => {
  const sound = workflow('triage', { type: 'webhook' });
  const { control, projectId, write, git, runs } = await withWorkflows({ triage: `${sound}}` });
  async function send() {
    await queueEvent(control.db, { projectId, workflow: '', key: 'k', event: { type: 'webhook' } });
    await handleQueuedEvents(control);
    return (await runs()).length;
  }
  expect(await send()).toBe(0);
  write('.harness/tasks/triage.yaml', sound);
  git('commit', '--quiet', '--all', '--message', 'Mend it');
  expect([await send(), await send()]).toEqual([1, 1]);
});

test('a retry is not put off by a clock that is set back', async () => {
  const world = await inProcess({
    files: {
      '.harness/skills/note/skill.yaml':
        'name: note\nretry: { max: 1, on: [agent_error, validation_failed], base_delay: 600 }\n',
      '.harness/skills/note/prompt.md': 'Note.\n',
      'flow.yaml': 'name: flow\nsteps: [{ id: note, skill: note }]\n',
    },
    roles: { note: () => ({ status: 'unheard of' }) },
  });
  const stopping = new AbortController();
  onTestFinished(() => stopping.abort());
  followClock(world.control, stopping.signal);
  const { runId } = await world.startRun('flow.yaml');
  const retryAt = async () => (await loadRun(world.control, runId)).decision.wakeAt;
  const planned = await until(retryAt);

  await world.sleep(-3_600_000);
  await until(async () => (await retryAt()) !== planned);
  expect((planned - (await retryAt())) / 60_000).toBeCloseTo(60, 1);
});
