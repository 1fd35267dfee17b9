import { expect, test } from 'vitest';
import { edited } from '../../git/edit-files';
import { mergeFindings } from '../../model/definitions/finding';
import { readFeatureList } from '../../stories/feature-list';
import { joinInseparable } from '../../stories/guards/tasks';
import { isAllowListed } from '../policy/commands';
import { trespasses } from './confine';
import { whatMatters } from './executor';

test.each([
  ['app/[id]/page.tsx', { allow: ['app/[id]'] }, 0],
  ['src/a.js', { allow: ['./src/'], within: ['.'] }, 0],
  ['src2/a.js', { allow: ['src'] }, 1],
  ['src/a.js', { allow: [] }, 1],
  ['src/a.js', { allow: ['**'], within: ['lib'] }, 1],
  ['Feature_List.json', { deny: ['feature_list.json'] }, 1],
  ['.harness/config.yaml', { allow: ['**'] }, 1],
])('%s within %j gives %i faults', (file, bounds, count) =>
  expect(trespasses([file], bounds)).toHaveLength(count),
);

test.each([
  ['make check && make lint', true],
  ['npm test -- "src/a b.test.js"', true],
  ['npm testify', false],
  ['npm test; rm -r src', false],
  ['npm test $(id)', false],
  ['npm test \nrm -r src', false],
  ['npm test > src/a.js', false],
])('%j is allow-listed: %s', (command, expected) =>
  expect(
    isAllowListed(command, {
      checks: { all: 'make check && make lint' },
      allowed_commands: ['npm test'],
    }),
  ).toBe(expected),
);

test('of a long output, the trouble and the end are kept', () => {
  const lines = Array.from({ length: 5000 }, (_, index) => `ok ${index}`).with(
    2000,
    'AssertionError: 1 is not 2',
  );
  const kept = whatMatters(lines.join('\n')).split('\n');
  expect(kept.slice(0, 3)).toEqual([
    'AssertionError: 1 is not 2',
    'ok 2001',
    '[4986 lines left out]',
  ]);
  expect(kept.at(-1)).toBe('ok 4999');
});

test('findings on one line are merged under the gravest grade', () => {
  const at = (severity, line, summary) => ({ severity, file: 'a.js', line, summary });
  expect(
    mergeFindings([
      at('minor', 1, 'Rounds up.'),
      at('major', 2, 'Leaks.'),
      at('critical', 1, 'Overcharges.'),
      at('minor', 2, 'leaks.'),
    ]),
  ).toEqual([at('critical', 1, 'Overcharges. Rounds up.'), at('major', 2, 'Leaks.')]);
});

test('tasks that need each other become one, and the others follow it', () => {
  const task = (id, ...dependsOn) => ({
    id,
    title: id,
    description: id,
    criteria: [id],
    files: [id],
    dependsOn,
  });
  expect(
    joinInseparable([
      task('A'),
      task('B', 'A', 'D'),
      task('C', 'B'),
      task('D', 'C'),
      task('E', 'C', 'D'),
    ]),
  ).toMatchObject([
    { id: 'A' },
    { id: 'B', files: ['B', 'C', 'D'], criteria: ['B', 'C', 'D'], dependsOn: ['A'] },
    { id: 'E', dependsOn: ['B'] },
  ]);
});

test('marking a feature changes no other byte of the list', () => {
  const list = (passes) =>
    `\uFEFF[\r\n\t{"description":"a","steps":["x"],"n":1.0,"passes":false},\r\n\t{"id":7,"description":"b","steps":[],"passes":${passes}}]`;
  expect(edited(list(false), { file: '', at: [1, 'passes'], set: true })).toBe(list(true));
  expect(readFeatureList(list(true)).features.map(({ id, done }) => [id, done])).toEqual([
    ['F-001', false],
    ['7', true],
  ]);
});

test.each([
  ['[{', 'not valid JSON'],
  ['{}', 'must be an array'],
  ['[]', 'empty'],
  ['[{"description":"a","steps":[],"passes":false,"depends_on":[9]}]', 'not in the list'],
])('the list %s is refused', (text, cause) =>
  expect(readFeatureList(text).reason.en).toContain(cause),
);
