import { describe, expect, test } from 'vitest';
import { askForReports } from './ask-for-reports';
import { isReport, parseJunit } from './junit';

describe('a JUnit report', () => {
  const xml = `<?xml version="1.0"?><!-- made by hand --><testsuites><testsuite name="cart">
    <testcase name="adds &amp; 减去" classname="test" time="0.25"/>
    <testcase name="/work/a.js" classname="test"><failure message="1 &lt; 2"><![CDATA[at <here>]]></failure><system-out>\u001b[31m</system-out></testcase>
    <testcase name="later" classname="org.Cart"><skipped/><failure/></testcase>
    <testcase name="rerun" classname="org.Cart"><flakyFailure/></testcase>
    <testcase name="load" classname="org.Cart"><error/></testcase></testsuite></testsuites>`;

  test('gives names that are the same in every workspace', () => {
    expect(parseJunit(xml, '/work')).toMatchObject([
      { name: 'cart › adds & 减去', status: 'passed', milliseconds: 250 },
      { name: 'cart › a.js', status: 'failed', message: '1 < 2\nat <here>' },
      { name: 'org.Cart › later', status: 'skipped' },
      { name: 'org.Cart › rerun', status: 'passed' },
      { name: 'org.Cart › load', status: 'failed' },
    ]);
  });
  test('is not read when it was cut short', () =>
    expect(parseJunit(xml.slice(0, 300), '/work')).toBeUndefined());
  test('is told from other XML', () =>
    expect([xml, '<?xml version="1.0"?><project><testsuite/></project>'].map(isReport)).toEqual([
      true,
      false,
    ]));
});

describe('asking for reports', () => {
  const VITEST = '--reporter=default --reporter=junit --outputFile.junit=harness-junit.xml';
  const packages = [
    {
      folder: '.',
      scripts: {
        test: 'vitest run',
        both: 'vitest run && eslint .',
        unit: 'node --test test/',
        own: 'vitest --reporter=dot',
      },
    },
    { folder: 'web', scripts: { test: 'vitest', mixed: 'node --test' } },
    { folder: 'old', scripts: { spec: 'jest --ci', mixed: 'mocha' }, hasJestJunit: true },
  ];
  test.each([
    ['npm test', `npm test -- ${VITEST}`, []],
    ['npm run test -- --bail=0', `npm run test -- --bail=0 ${VITEST}`, []],
    ['pnpm -r --no-bail run test', `pnpm --no-sort -r --no-bail run test ${VITEST}`, []],
    [`set -- 'a b.ts'; npx vitest run "$@"`, `set -- 'a b.ts'; npx vitest run "$@" ${VITEST}`, []],
    [
      '(cd web && yarn test) || failed=1; (cd api && pytest)',
      `(cd web && yarn test ${VITEST}) || failed=1; (cd api && pytest)`,
      ['PYTEST_ADDOPTS'],
    ],
    [
      'cd old && npm run spec',
      'cd old && npm run spec -- --reporters=default --reporters=jest-junit',
      [
        'JEST_JUNIT_OUTPUT_NAME',
        'JEST_JUNIT_ADD_FILE_ATTRIBUTE',
        'JEST_JUNIT_REPORT_TEST_SUITE_ERRORS',
      ],
    ],
    ['npm run unit', undefined, ['NODE_OPTIONS']],
    ['node --test --test-reporter=dot', undefined, []],
    ['pnpm -r run mixed', undefined, []],
    ['npm run both', undefined, []],
    ['npm run own', undefined, []],
    ['npm test | tee log', undefined, []],
    [
      'npx vitest run -t "a (b)"',
      'npx vitest run -t "a (b)" --reporter=default --reporter=junit --outputFile.junit=harness-junit.xml',
      [],
    ],
  ])('%s', (written, expected, variables) => {
    const { command, env } = askForReports(written, packages);
    expect([command, Object.keys(env)]).toEqual([expected ?? written, variables]);
  });
});
