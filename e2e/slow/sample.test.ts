import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { scenario } from '../support/scenario';

test('the sample builds a real app, and its visible fault is caught and mended in a second round', async () => {
  const world = await scenario();
  const { api, url, token } = await world.serve();
  const { runId, projectId } = await api.projects.sample.mutate();

  const { code, stories, stderr } = await world.harness('resume', runId, '--yes');
  expect(code, stderr).toBe(0);
  expect(stories.map(({ status, rounds }) => `${status} ${rounds}`)).toEqual([
    ...Array(7).fill('done 1'),
    'done 2',
    'done 1',
  ]);
  expect(await api.runs.get.query({ runId })).toMatchObject({
    scripted: true,
    proof: { en: '3 of 9 criteria tested, 6 seen' },
  });

  const { attempts } = await api.runs.step.query({ runId, path: 'stories/US-008' });
  const [first] = attempts.filter(({ skill }) => skill === 'validator');
  expect(first.outcome.reason.en).toContain('Design voted for [object Object]');
  const screenshot = first.artifacts.find(({ name }) => name === 'screenshots/page.png');
  const image = await fetch(`${url}/api/runs/${runId}/files/${screenshot.id}`, {
    headers: { authorization: `Bearer ${token}` },
  });
  expect(image.headers.get('content-type')).toBe('image/png');

  const { location } = await api.projects.get.query({ projectId });
  expect(
    execFileSync(process.execPath, ['--test', '--test-reporter=tap'], {
      cwd: location,
      env: world.env,
      encoding: 'utf8',
    }),
  ).toContain('# fail 0');
});
