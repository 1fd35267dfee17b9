import { expect, test } from 'vitest';
import { estimateTokens } from '../../text/token-count';
import { fillPrompt } from './context-budget';

const filled = (params, strategy = 'truncate_middle') =>
  fillPrompt({
    skill: {
      prompt: 'Read {{a}} and {{b}}.',
      inputs: [],
      context_budget: { max_tokens: 1000, strategy },
    },
    task: { params, values: {} },
  });

test.each([
  ['truncate_middle', true, true],
  ['truncate_start', false, true],
  ['truncate_end', true, false],
])(
  '%s fits the budget, spares a short input and keeps the whole as a file',
  (strategy, first, last) => {
    const a = `FIRST${'word 完成😀'.repeat(5000)}LAST`;
    const { text, whole } = filled({ a, b: 'short {{a}}' }, strategy);
    expect(estimateTokens(text)).toBeLessThanOrEqual(1000);
    expect(estimateTokens(text)).toBeGreaterThan(950);
    expect([text.includes('FIRST'), text.includes('LAST'), text.isWellFormed()]).toEqual([
      first,
      last,
      true,
    ]);
    expect(text).toMatch(/inputs\/a\.txt[^]*and short \{\{a\}\}\.$/);
    expect(whole).toEqual({ 'inputs/a.txt': a });
  },
);

test('two long inputs share the room', () => {
  const { text } = filled({ a: 'x'.repeat(90_000), b: 'y'.repeat(9000) });
  expect(Math.abs(text.split('x').length - text.split('y').length)).toBeLessThan(20);
});
