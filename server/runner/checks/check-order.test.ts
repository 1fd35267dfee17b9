import { expect, test } from 'vitest';
import { inSequences, lanesFor } from './check-order';

const check = (name, seconds, leavesFiles = false) => ({
  name,
  command: name,
  baseline: { milliseconds: 1000 * seconds, leavesFiles },
});
const namesIn = (checks) => inSequences(checks).map((each) => each.map(({ name }) => name).join());

test('checks that leave nothing behind stand alone, the cheapest first', () => {
  const checks = [check('test', 60), check('types', 9), check('lint', 3)];
  expect(namesIn(checks)).toEqual(['lint', 'types', 'test']);
});

test('the checks after a build stay with it, in their order', () => {
  const checks = [check('lint', 30), check('build', 9, true), check('test', 9), check('size', 1)];
  expect(namesIn(checks)).toEqual(['lint', 'build,test,size']);
});

test('checks of which nothing is known keep their order', () => {
  expect(namesIn([{ name: 'build' }, { name: 'test' }])).toEqual(['build,test']);
});

test('a narrowed test check goes before a slow linter', () => {
  const checks = [check('lint', 9), { ...check('test', 60), narrowed: true }];
  expect(namesIn(checks)).toEqual(['test', 'lint']);
});

test('there is a lane for each long sequence, as far as cores are idle', () => {
  const sequences = inSequences([check('a', 0.2), check('b', 5), check('c', 5), check('d', 5)]);
  expect([8, 2, 0].map((cores) => lanesFor(sequences, cores))).toEqual([3, 2, 1]);
});
