import { expect, test } from 'vitest';
import { firstSentence } from './sentence';

test.each([
  ['The id in src/a.js is cut off. It needs more room.', 'The id in src/a.js is cut off.'],
  ['## Findings\n\n- **Totals** `are` wrong.\n- So is the tax.', 'Totals are wrong.'],
  ['Two faults:\n1. No label.\n2. No focus.', 'Two faults: No label.'],
  ['编号被截断了。需要更多空间。', '编号被截断了。'],
  ['x'.repeat(500), `${'x'.repeat(239)}…`],
  ['', ''],
])('the first sentence of %j', (text, sentence) => {
  expect(firstSentence(text)).toBe(sentence);
});
