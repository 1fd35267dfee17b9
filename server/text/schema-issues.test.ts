import { expect, test } from 'vitest';
import { z } from 'zod';
import { describeIssues, worded } from './schema-issues';

test.each([
  [
    z.object({ slots: z.int().max(256) }),
    { slots: 300 },
    /^slots: Too big.*256/,
    /^slots：数值过大.*256/,
  ],
  [
    z.object({ names: z.array(z.string()) }),
    { names: [1] },
    /^names\[0\]: .*expected string, received number/,
    /^names\[0\]：应为文本$/,
  ],
  [z.email(), 'nobody', /email/, /电子邮件/],
  [
    z.string().refine(() => false, worded('Say more.', '请多写一些。')),
    '',
    /^Say more\.$/,
    /^请多写一些。$/,
  ],
  [
    z.string().regex(/^a/, worded('Start with a.', '请以 a 开头。')),
    'b',
    /^Start with a\.$/,
    /^请以 a 开头。$/,
  ],
])('a fault in %#. is told in both languages', (schema, value, en, zh) => {
  expect(describeIssues(schema.safeParse(value).error.issues)).toEqual({
    en: expect.stringMatching(en),
    zh: expect.stringMatching(zh),
  });
});
