import { expect, test } from 'vitest';
import { readsAsQuestion } from './question';

test.each([
  ['Where are refunds rounded?', true],
  ['explain the cache', true],
  ['退款在哪里取整', true],
  ['Fix the typo in the title', false],
  ['Document the --quiet flag', false],
  ['给导出命令加一个 --quiet 选项', false],
  [`How it works\n\n${'A long document. '.repeat(50)}`, false],
])('%s', (text, expected) => expect(readsAsQuestion(text)).toBe(expected));
