import fs from 'node:fs/promises';
import path from 'node:path';
import { declaredTests } from '../syntax/declared-tests';
import type { TestCase } from './junit';
import type { Execution } from './verdict';

const NEVER_RAN = 'It never ran: the process ended first, as it does after process.exit(0).';

/** Turns a success into a failure, and says why. */
export const failedFor = (execution: Execution, why: string): Execution => ({
  ...execution,
  exitCode: execution.exitCode === 0 ? 1 : execution.exitCode,
  output: `${execution.output}\n\n${why}`,
});

async function unrunIn(tree: string, file: string, reported: TestCase[]): Promise<TestCase[]> {
  const text = await fs.readFile(path.join(tree, file), 'utf8').catch(() => '');
  if (!text.includes('node:test') || reported.some(({ status }) => status === 'failed')) return [];
  return (await declaredTests(file, text))
    .filter((title) => !reported.some(({ name }) => name.includes(title.trim())))
    .map((name) => ({ name, origin: file, status: 'failed', milliseconds: 0, message: NEVER_RAN }));
}

/**
 * Node's runner takes a file whose process exits early for a success. Here the tests that such a
 * file declares, and never reached, count as failed.
 */
export async function withUnrunTests(tree: string, execution: Execution): Promise<Execution> {
  const reported = Map.groupBy(execution.tests, ({ origin }) => origin);
  const unrun: TestCase[] = [];
  for (const file of execution.files) {
    const own = reported.get(file);
    if (own) unrun.push(...(await unrunIn(tree, file, own)));
  }
  if (unrun.length === 0) return execution;
  const names = unrun.map(({ origin, name }) => `- ${origin}: ${name}`).join('\n');
  return failedFor(
    { ...execution, tests: [...execution.tests, ...unrun] },
    `These tests never ran:\n${names}`,
  );
}
