import { expect, test } from 'vitest';
import { Library } from './library';
import { nextStart } from './triggers';
import { findMistakes } from './validate';

const mistakesIn = async (files) =>
  findMistakes(
    await Library.of(new Map(Object.entries(files).map(([name, text]) => [name, { name, text }]))),
  ).map(({ en }) => en);
const FIRST = 'name: t\nsteps:\n  - { id: one, skill: shell, params: { command: ls } }\n';
const second = (fields) => `${FIRST}  - { id: two, ${fields} }\n`;

test('the built-ins have no mistakes', async () => {
  expect(await mistakesIn({})).toEqual([]);
});

test.each([
  [second('skill: shel'), /^:4: .*Did you mean "shell"/],
  [second('skill: git-diff, depend_on: [one]'), /^:4: .*Did you mean "depends_on"/],
  [second('skill: git-diff, depends_on: [onw]'), /^:4: .*Did you mean "one"/],
  [second('skill: git-diff, agent: claud'), /^:4: .*Did you mean "claude"/],
  [second('skill: git-diff, params: { bas: main }'), /^:4: .*Did you mean "base"/],
  [second('skill: git-diff, params: { base: "${one.stdout}" }'), /^:4: .*Add one to depends_on/],
  [
    second('skill: git-diff, depends_on: [one], params: { base: "${one.stdot}" }'),
    /^:4: .*Did you mean "stdout"/,
  ],
  [second('skill: git-diff, params: { base: "${item}" }'), /^:4: .*for_each/],
  [second('skill: git-diff, when: ${input.x}'), /^:4: .*put quotes/],
  [second('skill: git-diff, when: "a = b"'), /^:4: .*not a condition/],
  [second('skill: git-diff, on_fail: { to: one, maximum: 2 }'), /^:4: .*no key "maximum".*to, max/],
  [second('skill: pr-comment, params: { body: x, number: seven }'), /^:4: .*type number/],
  [second('skill: shell'), /^:4: .*"command" or "check"/],
  [second('skill: shell, params: { command: "eval ${input.x}" }'), /^:4: .*run as a script/],
  [`${FIRST}trigger: { type: corn }`, /^:4: .*Did you mean "cron"/],
  [`${FIRST}trigger: { type: cron }`, /^:4: "schedule" is missing/],
  [
    `${FIRST}trigger:\n  - { type: manual }\n  - { type: cron, schedule: "61 * * * *" }`,
    /^:6: .*no schedule/,
  ],
  [
    `${FIRST}trigger: { type: cron, schedule: "0 9 * * *", timezone: Asia/Shangai }`,
    /^:4: .*Did you mean "Asia\/Shanghai"/,
  ],
  [`${FIRST}trigger: { type: git }\ninputs: [{ name: x, required: true }]`, /^:4: Nobody is there/],
  [`${FIRST}inputs: *missing`, /^:1: .*alias/],
])('%j', async (text, expected) => {
  const [mistake] = await mistakesIn({ 'tasks/t.yaml': text });
  expect(mistake.replace('tasks/t.yaml', '')).toMatch(expected);
});

test('one mistake does not hide another', async () => {
  const mistakes = await mistakesIn({
    'tasks/t.yaml': second('skill: a, depends_on: [none]'),
    'skills/a/skill.yaml': 'name: a\nretry:\n  on: [time_out]\n',
    'skills/a/prompt.md': '',
    'skills/b/skill.yaml':
      'name: b\nagent: nobody\ninputs: [{ name: diff }]\nvalidate: go test ./... && sh ./chek.sh\n',
    'skills/b/prompt.md': '{{dif}}',
    'skills/b/check.sh': '',
    'skills/d/skill.yaml': 'name: d\nbuiltin: shel\n',
    'agents/c.yaml': 'name: c\ntype: cli\n',
  });
  expect(mistakes.map((line) => line.split(': ')[0]).sort()).toEqual([
    'agents/c.yaml:1',
    'skills/a/skill.yaml:3',
    ...[2, 3, 4].map((line) => `skills/b/skill.yaml:${line}`),
    'skills/d/skill.yaml:2',
    'tasks/t.yaml:4',
  ]);
});

test.each([
  ['Asia/Shanghai', '2027-01-04T01:00:00Z', '2027-01-05T01:00:00.000Z'],
  ['America/New_York', '2027-03-13T14:00:00Z', '2027-03-14T13:00:00.000Z'],
])("nine o'clock in %s after %s", (timezone, after, expected) => {
  expect(
    new Date(nextStart({ schedule: '0 9 * * *', timezone }, Date.parse(after))).toISOString(),
  ).toBe(expected);
});
