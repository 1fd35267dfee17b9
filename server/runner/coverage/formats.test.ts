import { expect, test } from 'vitest';
import { describeLines, readCoverageReport } from './formats';

test.each([
  ['LCOV', 'TN:\r\nSF:a/b\r\nDA:1,10\r\nDA:2,0\r\nend_of_record\r\n'],
  ['Go', 'mode: set\na/b:2.5,2.30 1 0\n'],
  [
    'Cobertura',
    '<coverage><class filename="a/b"><line number="1" hits="3"/><line number="2" hits="0"/></class></coverage>',
  ],
  [
    'JaCoCo',
    '<report><package name="a"><class name="B"/><sourcefile name="b"><line nr="1" ci="2"/><line nr="2" ci="0"/></sourcefile></package></report>',
  ],
  [
    'Istanbul',
    '{"a/b":{"statementMap":{"0":{"start":{"line":1}},"1":{"start":{"line":2}}},"s":{"0":1,"1":0}}}',
  ],
])('a report of %s gives the line that did not run', (_, text) => {
  expect(readCoverageReport(text)).toEqual([['a/b', [2]]]);
});

test('neighbouring lines become a range', () => {
  expect(describeLines([9, 3, 4, 5, 4])).toBe('3-5, 9');
});
