import { expect, test } from 'vitest';
import { mergeManifest } from './merge-manifest';

const text = (value) => `${JSON.stringify(value, null, '\t')}\n`;
const merge = (...versions) =>
  mergeManifest(...versions.map((dependencies) => text({ name: 'app', dependencies })));

test('additions and removals from both sides are kept, sorted and indented as before', () => {
  expect(merge({ m: '1', gone: '1' }, { m: '2', gone: '1', z: '1' }, { a: '1', m: '1' })).toBe(
    text({ name: 'app', dependencies: { a: '1', m: '2', z: '1' } }),
  );
  expect(merge(undefined, { b: '1' }, { a: '1' })).toBe(
    text({ name: 'app', dependencies: { a: '1', b: '1' } }),
  );
});

test('a real disagreement is left to a coder', () => {
  expect([
    merge({}, { a: '1' }, { a: '2' }),
    merge({ a: '1' }, {}, { a: '2' }),
    mergeManifest('{}', '{', '{}'),
  ]).toEqual([undefined, undefined, undefined]);
});
