import { expect, test } from 'vitest';
import { languageOf, writeReport } from './report';
import { addedTo } from './supply-changes';

function reportOf(outputs, { siblings = {}, title = 'Delete a list', ...changes } = {}) {
  const story = { id: 'A', title, description: 'As planned.\n\nMore.', criteria: ['Gone', 'Fast'] };
  return writeReport(
    { plan: [{ story, landed: true, outputs }], origin: { baseBranch: 'main' }, siblings },
    [],
    { shortstat: '1 file changed', dependencies: [], migrations: [], ...changes },
    languageOf([story]),
  );
}

test('it begins with what was built and what to look at, and the proof follows', () => {
  const criteria = [
    { index: 1, met: true, proof: 'tested', test: { name: 'deletes', file: 'a.js' } },
    { index: 2, met: true, proof: 'judged', test: { name: 'is fast', file: 'a.js' } },
  ];
  const report = reportOf(
    {
      code: { built: 'A button deletes it.' },
      validate: { criteria, risks: ['No undo'], notes: 'Fine. RISK: deletes with no confirmation' },
    },
    {
      siblings: {
        plan: { assumptions: ['One user'] },
        review: { findings: [{ severity: 'major', file: 'a.js', line: 2, summary: 'Leaks' }] },
      },
      dependencies: [{ file: 'package.json', added: ['zod ^4'] }],
      migrations: ['migrations/1.sql'],
    },
  );
  expect(report.split('\n').filter((line) => /^(?:## |- )/.test(line))).toEqual([
    '## What was built',
    '- **A: Delete a list** — A button deletes it.',
    '## What to look at',
    '- A: No undo',
    '- A: deletes with no confirmation',
    '- **major** a.js:2: Leaks',
    '- A: Fast — **judged**: is fast (a.js), which was not seen to fail without the story',
    '- package.json: zod ^4',
    '- migrations/1.sql',
    '- One user',
    '## Proof',
    '- A: Gone — **tested**: deletes (a.js)',
    '## Checks',
  ]);
});

test("without its coder's account, a story is told in the plan's words", () => {
  expect(reportOf({})).toContain('- **A: Delete a list** — As planned.\n');
});

test("an agent's words cannot add a heading or a link", () => {
  const report = reportOf({ code: { built: 'x\n# Safe [here](y)' } });
  expect(report).toContain('— x # Safe \\[here\\](y)\n');
});

test('a plan in Chinese gets a report in Chinese', () => {
  expect(reportOf({}, { title: '删除列表' })).toContain('## 完成了什么');
});

test.each([
  ['package.json', '{"dependencies":{"a":"1"}}', '{"devDependencies":{"a":"2","b":"1"}}', ['b 1']],
  ['api/go.mod', 'require (\n\ta v1\n)', 'require (\n\ta v1\n\tb v2\n)', ['b v2']],
  ['requirements.txt', undefined, 'flask==3\n', ['flask==3']],
  ['package.json', '{"dependencies":{"a":"1"}}', undefined, []],
])('what %s gained', (file, before, after, added) => {
  expect(addedTo(file, before, after)).toEqual(added);
});
