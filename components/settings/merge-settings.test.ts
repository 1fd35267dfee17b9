import { expect, test } from 'vitest';
import { mergeSettings } from './merge-settings';

const gates = { plan: true, design: false };

test.each([
  [
    "another admin's change to the same section stays",
    { shown: { gates }, typed: { gates: { ...gates, plan: false } } },
    { gates: { ...gates, design: true } },
    { gates: { plan: false, design: true } },
  ],
  [
    'each keeps the rule that they added',
    { shown: { rules: ['a', 'b'] }, typed: { rules: ['a', 'mine'] } },
    { rules: ['a', 'b', 'theirs'] },
    { rules: ['a', 'theirs', 'mine'] },
  ],
  [
    'what another admin removed stays removed',
    { opened: { agent: 'x' }, shown: { agent: 'x' }, typed: { agent: 'x' } },
    {},
    {},
  ],
  [
    'a cleared command is stored as none, and one that was never set is not stored',
    { shown: { setup: 'npm ci', preview: '' }, typed: { setup: '', preview: '' } },
    {},
    { setup: '' },
  ],
])('%s', (_, form, stored, expected) => {
  expect(mergeSettings({ opened: {}, ...form, stored })).toEqual(expected);
});
