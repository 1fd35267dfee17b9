import { stripVTControlCharacters } from 'node:util';
import { z } from 'zod';
import { parseObject } from '../audit/check-parts';
import { MESSAGE_CHARACTERS, type TestCase } from './junit';

const fileSchema = z.object({
  name: z.string(),
  status: z.string(),
  message: z.string().catch(''),
  assertionResults: z.array(
    z.object({
      ancestorTitles: z.array(z.string()),
      title: z.string(),
      status: z.enum(['passed', 'failed', 'skipped']).catch('skipped'),
      duration: z.number().catch(0),
      failureMessages: z.array(z.string()).catch([]),
    }),
  ),
});

const brief = (message: string): string | undefined =>
  stripVTControlCharacters(message).slice(0, MESSAGE_CHARACTERS) || undefined;

function testsIn(file: z.infer<typeof fileSchema>, root: string): TestCase[] {
  const origin = file.name.replace(`${root}/`, '');
  const tests = file.assertionResults.map((test) => ({
    name: [origin, ...test.ancestorTitles, test.title].join(' › '),
    origin,
    status: test.status,
    milliseconds: Math.round(test.duration),
    message: brief(test.failureMessages.join('\n')),
  }));
  const failsAsWhole = file.status === 'failed' && tests.every(({ status }) => status !== 'failed');
  const message = brief(file.message);
  return failsAsWhole
    ? [...tests, { name: origin, origin, status: 'failed', milliseconds: 0, message }]
    : tests;
}

/** The tests in what `jest --json` wrote, or nothing if it is not whole. */
export function parseJestReport(json: string, root: string): TestCase[] | undefined {
  const files = z.array(fileSchema).safeParse(parseObject(json).testResults).data;
  return files?.flatMap((file) => testsIn(file, root));
}
