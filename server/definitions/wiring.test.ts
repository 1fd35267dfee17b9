import { expect, test } from 'vitest';
import { defineRun } from '../../e2e/support/simulation';
import { allSteps } from '../model/definitions/workflow';

const storyWith = (group = '', audit = '') => `name: prd
steps:
  - { id: first, skill: preflight }
  - { id: split, skill: story-splitter, human_review: "\${config.gates.plan}" }
  - id: stories
    depends_on: [split]
    for_each: \${split.stories}
    ${group}
    steps:
      - { id: design, skill: designer }
      - { id: build, skill: coder, depends_on: [design] }
      - { id: inspect, skill: audit, depends_on: [build], ${audit} }
      - { id: judge, skill: validator, depends_on: [inspect] }
`;

async function frozen(yaml) {
  const { workflow } = (await defineRun(yaml)).definitions;
  return {
    workflow,
    ...Object.fromEntries(allSteps(workflow.steps).map((step) => [step.id, step])),
  };
}

test('a workflow that declares no wiring gets the usual one', async () => {
  const scope = ['item.files', 'design.files'];
  expect(await frozen(storyWith())).toMatchObject({
    workflow: { wiring: { baseline: 'first', plan: 'split.stories' } },
    split: { gate: 'plan' },
    stories: { wiring: { scope } },
    build: { wiring: { scope } },
    inspect: { wiring: { scope, claim: ['build'] } },
    judge: { wiring: { audit: ['inspect'] } },
  });
});

test("a group's scope replaces the usual one for its steps", async () => {
  expect((await frozen(storyWith('wiring: { scope: item.paths }'))).build.wiring.scope).toEqual([
    'item.paths',
  ]);
});

test('a copy of a built-in workflow keeps the titles of the steps that it kept', async () => {
  const { design, build } = await frozen(storyWith());
  expect([design.title?.zh, build.title]).toEqual(['设计', undefined]);
});

test.each([
  ['wiring: { scope: desing.files }', '', /workflow\.yaml:8.*no step "desing".*design/],
  [
    'wiring: { scope: design.paths }',
    '',
    /"design\.paths" is not an output of type list\[string\]/,
  ],
  ['wiring: { scope: design }', '', /workflow\.yaml:8/],
  ['', 'wiring: { claim: design }', /workflow\.yaml:12.*"design" is not a step that writes/],
])('a link that leads nowhere is refused: %s%s', async (group, audit, message) => {
  await expect(frozen(storyWith(group, audit))).rejects.toThrow(message);
});
