import { describe, expect, test } from 'vitest';
import { readDocuments } from './read';

const file = (name, text) => ({
  name,
  bytes: Buffer.from(typeof text === 'string' ? text : JSON.stringify(text)),
});
const read = (text, name = 'list.md') => readDocuments([file(name, text)]);
const brief = ({ stories }) =>
  stories.map(
    ({ id, title, dependsOn, done }) =>
      `${id} ${title}${done ? ' ✓' : ''}${dependsOn.length > 0 ? ` ← ${dependsOn}` : ''}`,
  );
const section = (heading, more = '') =>
  `### ${heading}\n${more}\n**Acceptance Criteria:**\n- [x] It works\n\n`;

describe('Markdown', () => {
  test('fields are found in every usual spelling, and the rest stays in the description', async () => {
    const { stories, declaresDependencies } = await read(`
### US-1：登录 ✅
**描述**：作为用户，我要登录。
**优先级：** 高 | **依赖：** 无
#### 验收标准
1、成功后跳转
2、失败时提示

### **US-02b** - Sign out
- **Priority**: P3
- **Depends on**: US-001 (for the session, not US-9)
- **Acceptance Criteria**:
  - Status: 200 is returned,
    even twice
    - also by keyboard
  - **Errors:** none
- **Files**: a.ts

\`\`\`sh
# US-7: no heading
\`\`\`
`);
    expect(declaresDependencies).toBe(true);
    expect(stories).toMatchObject([
      {
        id: 'US-1',
        title: '登录',
        description: '作为用户，我要登录。',
        priority: 'P0',
        criteria: ['成功后跳转', '失败时提示'],
        dependsOn: [],
        done: true,
      },
      {
        id: 'US-02b',
        title: 'Sign out',
        priority: 'P2',
        criteria: ['Status: 200 is returned, even twice\n- also by keyboard', '**Errors:** none'],
        dependsOn: ['US-1'],
        done: false,
      },
    ]);
    expect(stories[1].description).toContain('a.ts');
  });

  test.each([
    ['US-001 through US-003', 'US-001,US-002,US-003'],
    ['US-001–003', 'US-001,US-002,US-003'],
    ['US-001-US-003', 'US-001,US-002,US-003'],
    ['US-001 至 US-003', 'US-001,US-002,US-003'],
    ['US-1、US-3', 'US-001,US-003'],
    ['US-001/003', 'US-001,US-003'],
    ['[US-002](#us-002-b), `US-003` and UTF-8 support', 'US-002,US-003'],
    ['\n- US-001 - the model\n- US-003', 'US-001,US-003'],
    ['All previous stories', 'US-001,US-002,US-003'],
    ['None (can run beside US-002)', ''],
    ['US-001 | **Blocks:** US-009', 'US-001'],
    ['US-001; can run in parallel with US-003', 'US-001'],
    ['US-001\n- Reuse what US-002 does', 'US-001'],
    ['US-001,\nUS-002', 'US-001,US-002'],
    ['—', ''],
  ])('depends on %j', async (words, expected) => {
    const { stories, notices } = await read(
      ['US-001: A', 'US-002: B', 'US-003: C'].map((each) => section(each)).join('') +
        section('US-004: D', `**Depends on:** ${words}\n`),
    );
    expect([stories[3].dependsOn.join(), notices]).toEqual([expected, []]);
  });

  test.each([
    [
      'bmad',
      `## Epic 1\n${section('Story 1.1: A')}${section('Story 1.10: B')}## Report\n#### Story 4.2 is too large\n`,
      ['1.1 A', '1.10 B'],
    ],
    [
      'speckit-spec',
      `${section('User Story 1 - A (Priority: P1) 🎯 MVP')}${section('User Story 2 – B (P2)')}### Edge Cases\n`,
      ['US1 A', 'US2 B'],
    ],
    [
      'kiro',
      '### Requirement 1\n**User Story:** As a cook, I want A\n#### Acceptance Criteria\n1. X\n### 需求 2：乙\n#### 验收标准\n1. Y',
      ['1 As a cook, I want A', '2 乙'],
    ],
    [
      'speckit-tasks',
      '## Phase 1\n- [X] **T001** [P] A\n- [ ] T002 B\n- [ ] T002a [US1] C. Depends on\n  T001–T002.\n### User Story 1\nLater.',
      ['T001 A ✓', 'T002 B', 'T002a C. Depends on T001–T002. ← T001,T002'],
    ],
    [
      'md-stories',
      `| ID | Title | Status |\n|-|-|-|\n| US-1 | a | ✅ |\n| US-2 | b | ⬜ |\n| US-3 | C | |\n\n${section('US-1: A')}${section('US-2: B')}`,
      ['US-1 A ✓', 'US-2 B', 'US-3 C'],
    ],
    [
      'md-stories',
      `## Stories\n${section('US-1: A')}## Design\n### Base (US-1, US-2)\n### US-1: notes\n## Out of scope\n${section('US-9: Z')}`,
      ['US-1 A'],
    ],
    [
      'md-stories',
      'US-1: A\nAcceptance criteria:\n- x\n\nUS-2: B\nDepends on: US-1\nAcceptance criteria:\n- y',
      ['US-1 A', 'US-2 B ← US-1'],
    ],
    [
      'md-stories',
      `## User stories\n${section('SHOP-1: A')}${section('SHOP-2: B')}`,
      ['SHOP-1 A', 'SHOP-2 B'],
    ],
    [
      'md-stories',
      '| | ID | Story |\n|-|-|-|\n| ✅ | US-1 | A |\n| ⬜ | US-2 | B |',
      ['US-1 A ✓', 'US-2 B'],
    ],
    [
      'md-stories',
      '### US-1: A\n**Priority:** 1 | **Passes:** true\n- AC-1: x\n### US-2: B\n**Phase:** 2 | **Depends on:** US-1\n- [ ] y',
      ['US-1 A ✓', 'US-2 B ← US-1'],
    ],
    [
      'md-stories',
      `${section('US-1: A')}${section('US-2: B', 'Status: ✅ Approved')}## Checks\n| Story | Covered |\n|-|-|\n| US-1 | ✅ |`,
      ['US-1 A', 'US-2 B'],
    ],
    [
      'prose',
      `# Plan\nTitle, description, status\n${section('FR-1: Fast')}### Module\nDepends on: store\n`,
      [],
    ],
  ])('%s: %#', async (format, text, expected) => {
    const reading = await read(text);
    expect([reading.format, brief(reading)]).toEqual([format, expected]);
  });

  test('what looks like a story and was not read is named, and the document can go to the splitter', async () => {
    const text = `${section('US-1: A', '**Depends on:** the payment provider')}## Later\n- US-2: B\n`;
    expect((await read(text)).notices.map(({ en }) => en)).toEqual([
      expect.stringMatching(/list.md:1: .*payment provider/),
      expect.stringMatching(/list.md:7: US-2 /),
    ]);
    expect((await read(text)).declaresDependencies).toBe(false);
    expect(await readDocuments([file('list.md', text)], { split: true })).toMatchObject({
      format: 'prose',
      text,
      stories: [],
      notices: [],
    });
  });
});

describe('data', () => {
  test('Task Master: the master tag, with subtasks as steps and cancelled tasks set aside', async () => {
    const tasks = [
      {
        id: 1,
        title: 'A',
        status: 'done',
        priority: 'critical',
        dependencies: [],
        testStrategy: 'Run it.',
        subtasks: [{ id: 1, title: 'Part', dependencies: [2] }],
      },
      { id: 2, title: 'B', status: 'cancelled', dependencies: ['1', '1.1'] },
    ];
    const reading = await read(
      { spike: { tasks: [{ id: 1, title: 'Z' }] }, master: { tasks } },
      'anything.txt',
    );
    expect(brief(reading)).toEqual(['1 A ✓', '2 B ← 1']);
    expect(reading).toMatchObject({
      setAside: ['2'],
      stories: [{ priority: 'P0', criteria: ['Run it.'], description: '- [ ] Part' }, {}],
    });
    expect(reading.notices.map(({ en }) => en).join()).toContain('spike (1)');
  });

  test('a feature list is numbered, and declares no dependencies', async () => {
    const reading = await read([
      { category: 'ui', description: 'A', steps: ['x'], passes: true },
      { description: 'B', steps: [], passes: false },
    ]);
    expect([brief(reading), reading.declaresDependencies]).toEqual([['1 A ✓', '2 B'], false]);
  });

  test('Jira: ids lead the summary, and the description holds criteria and dependencies', async () => {
    const reading = await read(
      'Issue Type,Summary,Description\nEpic,Shop,\nStory,S-1 A,\nStory,S-2 B,\nStory,S-2b C,\nTask,S-3 D,"Pay. AC: by card; by cash. Depends: S-1..2."\n',
    );
    expect(brief(reading)).toEqual(['S-1 A', 'S-2 B', 'S-2b C', 'S-3 D ← S-1,S-2']);
    expect(reading.stories[3].criteria).toEqual(['by card', 'by cash.']);
  });

  test('dependencies may be titles, or ids with no number', async () => {
    expect(
      brief(
        await read('id,title,depends_on\nauth,Sign in,\ncart,Cart,auth\npay,Pay,Sign in;cart\n'),
      ),
    ).toEqual(['auth Sign in', 'cart Cart ← auth', 'pay Pay ← auth,cart']);
  });

  test('several files: lists of one kind join, and a PRD beside its prd.json is background', async () => {
    const joined = await readDocuments([
      file('a.md', section('US-1: A')),
      file('b.md', section('US-2: B', 'Depends on: US-1')),
      file('c.md', 'Be kind.'),
    ]);
    expect([brief(joined), joined.text]).toEqual([
      ['US-1 A', 'US-2 B ← US-1'],
      expect.stringContaining('Be kind.'),
    ]);
    const both = await readDocuments([
      file('a.md', section('US-1: A')),
      file('prd.json', { userStories: [{ id: 'US-1', title: 'A', passes: true }] }),
    ]);
    expect([brief(both), both.notices.length]).toEqual([['US-1 A ✓'], 1]);
  });
});

test.each([
  ['a.md', section('US-1: A') + section('US-1: B'), /a\.md:6: The id US-1 is used twice/],
  ['a.md', section('US-1: A', 'Depends on: US-7'), /a\.md:1: US-1 depends on US-7/],
  ['a.csv', 'id,title,deps\n1,A,2\n2,B,1\n', /row 2: .*1 → 2 → 1/],
  ['a.csv', 'id,title,deps\nA-1,A,\nA-2,B,A-1;X-9\n', /row 3: A-2 depends on X-9/],
  ['a.csv', 'id,title\n1,A\n2,"B\n3,C\n', /row 3: A quote is not closed/],
  ['a.csv', 'id,title\n1,A, and more\n', /row 2: .*more cells/],
  [
    'a.csv',
    `id,title\n${Array.from({ length: 5001 }, (_, index) => `${index},A`).join('\n')}`,
    /row 5002: .*limit is 5,000/,
  ],
  ['a.json', '{"userStories": [\n{"id": 1 "title"}]}', /a\.json:2: .*not valid JSON/],
  ['a.json', `[{"a": ${'['.repeat(50_000)}`, /a\.json:1: .*64 levels/],
  ['a.json', '[{"id": "A\\nB", "title": "T"}]', /item 1: .*line break/],
  ['a.json', '{"userStories": [{"id": 1}]}', /item 1: 1 has no title/],
])('refuses %s with the place: %#', (name, text, message) =>
  expect(read(text, name)).rejects.toThrow(message),
);
