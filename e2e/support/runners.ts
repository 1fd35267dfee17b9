import { onTestFinished } from 'vitest';
import { spawnRunner } from './runner-process';
import { until } from './world';

/** A runner that has greeted the server or been turned away, and that ends with the Vitest test. */
export async function startRunner(world, { url, api }, name, { token, ...options } = {}) {
  const runner = spawnRunner(world, url, name, {
    ...options,
    token: token ?? (await api.fleet.add.mutate({ name })).token,
  });
  onTestFinished(runner.stop);
  await until(() => runner.said.includes('is working for') || runner.child.exitCode !== null);
  return runner;
}
