import { expect, test } from 'vitest';
import { handleQueuedEvents } from '../../server/control/triggers/inbox';
import { receiveWebhook } from '../../server/control/triggers/webhooks';
import { PROSE, inProcess, story } from '../support/in-process';
import { example } from '../support/workflows';

const SECRET = 'made-up-webhook-secret';
const PRD_FILE = '.harness/tasks/prd.yaml';
const prdWith = (trigger) => ({ [PRD_FILE]: `trigger: ${trigger}\n${example('prd')[PRD_FILE]}` });

/** Sends one webhook to a project with these files, and gives what came of it. */
async function send(files, payload, workflow = '') {
  const world = await inProcess({ runner: false, files });
  const { id: projectId } = await world.addProject();
  await world.api.variables.set.mutate({ projectId, name: 'WEBHOOK_SECRET', value: SECRET });
  const headers = { authorization: `Bearer ${SECRET}` };
  const body = Buffer.from(JSON.stringify(payload));
  await receiveWebhook(world.control, { projectId, workflow }, { headers, body });
  await handleQueuedEvents(world.control);
  const { queuedEvents } = await world.api.workflows.activity.query({ projectId });
  return { note: queuedEvents[0].note.en, runs: await world.api.runs.list.query({ projectId }) };
}

test.each([
  ['{ type: webhook }', { prd: PROSE }, 'Notes'],
  [
    '{ type: webhook, prd: "${trigger.payload.ticket.text}" }',
    { ticket: { text: PROSE } },
    'Notes',
  ],
  ['{ type: webhook }', { prd: { stories: [story('A')] } }, 'Module A'],
])('the trigger %s starts prd from %j', async (trigger, payload, title) => {
  const { note, runs } = await send(prdWith(trigger), payload);

  expect(runs).toMatchObject([{ workflow: 'prd', title }]);
  expect(note).toBe(`prd started as run ${runs[0].id}.`);
});

const ALERT = {
  '.harness/tasks/alert.yaml': `name: alert
trigger: { type: webhook, when: "\${trigger.payload.status} == 'firing'" }
steps: [{ id: a, skill: git-diff }]`,
};

test.each([
  ['a condition', ALERT, '', /^alert was not started: .*trigger\.payload\.status is "resolved"\.$/],
  [
    'no PRD',
    prdWith('{ type: webhook }'),
    '',
    /^prd could not start: It needs a PRD\. Send one as "prd"/,
  ],
  ['a name that is wrong', ALERT, 'alrt', /^The base branch has no workflow "alrt"\.$/],
  ['a built-in workflow', {}, 'prd', /^prd is built in.*harness eject prd/],
  ['no listener', {}, '', /^No workflow on the base branch listens for it\.$/],
])('a webhook that starts nothing because of %s says so', async (_, files, workflow, cause) => {
  expect(await send(files, { status: 'resolved' }, workflow)).toEqual({
    note: expect.stringMatching(cause),
    runs: [],
  });
});
