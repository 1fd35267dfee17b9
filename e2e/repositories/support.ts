import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { latch } from '../support/scenario';

/** Runs a command in the user's own checkout, and commits what it made. */
export async function commitResultOf(world, command) {
  await promisify(execFile)('sh', ['-c', command], {
    cwd: world.repo,
    env: { ...world.env, CI: 'true' },
  });
  world.git('add', '--all');
  world.git('commit', '--quiet', '--message=Lock the dependencies');
}

/** Runs a command as the agent, inside its sandbox, and gives what it printed. */
export async function succeed({ run }, command) {
  const { status, stdout, stderr } = await run(command);
  expect(status, `${command}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/** A coder's ending: it writes these files, and claims them and `changed`. */
export function deliverFiles({ write, output, id }, files, changed = []) {
  for (const [file, text] of Object.entries(files)) write(file, text);
  output('implementation.md', `# ${id}\n`);
  return { status: 'PASS', files_touched: [...Object.keys(files), ...changed] };
}

/** Holds each caller until `count` have come, so that their stories start from the same commit. */
export function meeting(count) {
  const everyone = latch();
  return () => {
    if (--count === 0) everyone.open();
    return everyone;
  };
}

export const roundsOf = ({ stories }) =>
  Object.fromEntries(
    stories.map(({ id, status, rounds }) => [id, status === 'done' ? rounds : status]),
  );

export async function artifactOf({ api, url, token }, runId, path, wanted) {
  const { attempts } = await api.runs.step.query({ runId, path });
  const { id } = attempts
    .flatMap(({ artifacts }) => artifacts)
    .findLast(({ name }) => name === wanted);
  return (
    await fetch(`${url}/api/runs/${runId}/files/${id}`, {
      headers: { authorization: `Bearer ${token}` },
    })
  ).text();
}
