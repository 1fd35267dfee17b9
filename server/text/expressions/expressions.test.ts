import { expect, test } from 'vitest';
import { holds, isWellFormed } from './condition';
import { fill, pluck } from './references';

const VALUES = {
  a: {
    yes: true,
    none: [],
    count: 2,
    out: 'main\n',
    tricky: '${a.yes} or true',
    list: [{ n: 1 }, { n: 2 }],
  },
};
const lookUp = (reference) => pluck(VALUES, reference.split('.'));

test.each([
  ['${a.yes}', true],
  ['${a.none}', false],
  ['not ${a.missing}', true],
  ['${a.count} > 10', false],
  ['${a.list.length} >= 2', true],
  ["${a.out} == 'main'", true],
  ['${a.none} and ${a.yes} or ${a.count} != 3', true],
  ['${a.yes} && !${a.count}', false],
  ['${a.tricky} == x', false],
])('%s is %s', (condition, expected) => {
  expect([isWellFormed(condition), holds(condition, lookUp)]).toEqual([true, expected]);
});

test.each(['', '${a.yes} and', '${a.yes} === 1', '(${a.yes})', '${yes}'])(
  '"%s" is no condition',
  (condition) => {
    expect(isWellFormed(condition)).toBe(false);
  },
);

test('a whole reference keeps its type, and a value is never expanded again', () => {
  expect(fill({ all: '${a.list.n}', text: '${a.tricky}! $HOME ${HOME}' }, lookUp)).toEqual({
    all: [1, 2],
    text: '${a.yes} or true! $HOME ${HOME}',
  });
});
