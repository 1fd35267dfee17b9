import { expect, test } from 'vitest';
import { auditDetails } from './audit-details';

test.each([
  [
    { name: 'API_KEY', value: 'hush' },
    { name: 'API_KEY', value: '…' },
  ],
  [
    { somethingNew: 'hush', list: ['hush'], count: 2 },
    { somethingNew: '…', list: ['…'], count: 2 },
  ],
  [
    { config: { checks: { test: 'npm test' }, env: { A: 'hush' } } },
    { config: { checks: { test: 'npm test' }, env: '…' } },
  ],
  [
    { setup: 'git clone https://me:hush@example.com/x' },
    { setup: 'git clone https://…@example.com/x' },
  ],
  [{ text: 'KEY=hush' }, { text: '…' }],
  [{ name: `a\0${'b'.repeat(400)}` }, { name: `a${'b'.repeat(298)}…` }],
])('%j is recorded without what could be secret', (input, recorded) => {
  expect(auditDetails(input)).toEqual(recorded);
});
