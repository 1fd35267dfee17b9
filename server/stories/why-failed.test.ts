import { expect, test } from 'vitest';
import { verbatim } from '../text/message';
import { whyFailed } from './why-failed';

const unmet = [{ index: 2, met: false, evidence: 'The total is 0. It should be 3.' }];

test.each([
  {
    reason: 'These checks failed: test',
    outputs: { checks: [{ tests: { failed: ['adds tax', 'rounds', 'sums'] } }] },
    why: 'The test “adds tax” and 2 more failed.',
  },
  {
    reason: 'These checks failed: lint',
    outputs: { checks: [{}] },
    why: 'These checks failed: lint',
  },
  {
    reason: 'These criteria are not met: 2',
    outputs: { status: 'PASS', notes: 'All is well.', criteria: unmet },
    why: 'Criterion 2 is not met: The total is 0.',
  },
  {
    reason: '**The cart** forgets its items. I tried twice.\n\nMore follows.',
    outputs: { status: 'FAIL', notes: 'The cart…', criteria: unmet },
    why: 'The cart forgets its items.',
  },
  {
    reason: 'Partly done. The form is missing.',
    outputs: { status: 'PARTIAL', notes: 'The form is missing.' },
    why: 'Partly done: The form is missing.',
  },
])('$why', ({ reason, outputs, why }) => {
  expect(whyFailed({ kind: 'failed', reason: verbatim(reason), outputs, detail: '' }).en).toBe(why);
});
