import { expect, test } from 'vitest';
import { readApart } from '../../server/intake/read-apart';

const files = [{ name: 'long.md', bytes: Buffer.from('a\n'.repeat(10_000_000)) }];

test.each([
  [{ megabytes: 64, seconds: 600 }, /long\.md: .*limit of 64 MB/],
  [{ megabytes: 1024, seconds: 0.01 }, /long\.md: .*limit of 0\.01 s/],
])('a document that needs more than %j is refused', (limits, message) =>
  expect(readApart({ files }, limits)).rejects.toThrow(message),
);
