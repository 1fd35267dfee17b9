import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { scenario } from '../support/scenario';

// A subscription cannot be scripted behind the real Claude Code, so this stands in for the program:
// used up until a set time.
const standIn = (port) => `#!${process.execPath}
const say = (event) => console.log(JSON.stringify(event));
const result = { type: 'result', subtype: 'success', model_usage_since_last_result: {} };
const resetsAt = Number(await (await fetch('http://127.0.0.1:${port}')).text());
if (Date.now() < resetsAt * 1000) {
  say({ type: 'rate_limit_event', rate_limit_info: { status: 'rejected', resetsAt } });
  say({ ...result, is_error: true, api_error_status: 429, result: 'The limit is reached.' });
} else {
  for (let line = 0; line < 2000; line++) say({ type: 'assistant', message: { content: [{ type: 'text', text: 'Line ' + line }] } });
  say({ ...result, is_error: false, structured_output: { status: 'PASS' } });
}
`;

test('a used-up quota pauses until its reset with no retry between, and the log is then read on from any chunk', async () => {
  const files = {
    '.harness/skills/work/skill.yaml': 'name: work\n',
    '.harness/skills/work/prompt.md': 'Work.\n',
    '.harness/tasks/work.yaml': 'name: work\nsteps: [{ id: work, skill: work }]\n',
  };
  let resetsAt;
  const clock = http.createServer((_, response) =>
    response.end(String((resetsAt ??= Math.ceil(Date.now() / 1000) + 6))),
  );
  await once(clock.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void clock.close());
  const ports = [clock.address().port];
  const world = await scenario({ files, ports, config: { agent: 'limited' } });
  const { api } = await world.serve();
  const command = world.write('../program/claude.mjs', standIn(clock.address().port));
  fs.chmodSync(command, 0o755);
  world.write(
    '.harness/agents/limited.yaml',
    JSON.stringify({ name: 'limited', type: 'claude-code', command }),
  );

  const { code, run: runId, stderr } = await world.harness('run', '.harness/tasks/work.yaml');
  expect(code, stderr).toBe(0);
  const { attempts } = await api.runs.step.query({ runId, path: 'work' });
  expect(attempts).toMatchObject([
    { round: 1, outcome: { error: 'quota' } },
    { round: 1, outcome: { kind: 'passed' } },
  ]);
  expect(attempts[1].startedAt).toBeGreaterThanOrEqual(resetsAt * 1000);

  const chunksFrom = (lastEventId) =>
    new Promise((resolve, onError) => {
      const chunks = [];
      api.runs.log.subscribe(
        { runId, attemptId: attempts[1].id, lastEventId },
        { onData: (chunk) => chunks.push(chunk), onComplete: () => resolve(chunks), onError },
      );
    });
  const [first, ...rest] = await chunksFrom(undefined);
  expect(
    [first, ...rest]
      .flatMap(({ data }) => data.items)
      .filter(({ kind }) => kind === 'text')
      .map(({ text }) => text),
  ).toEqual(Array.from({ length: 2000 }, (_, line) => `Line ${line}`));
  expect(await chunksFrom(first.id)).toEqual(rest);
});
