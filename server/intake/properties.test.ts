import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Quotable, needsStory, passagesOf } from '../stories/passages';
import { Refusal } from '../text/refusal';
import { readDocuments } from './read';

const SEEDED = { seed: 20270102, numRuns: 150 };
const read = (name, text) => readDocuments([{ name, bytes: Buffer.from(text) }]);

const words = fc
  .array(
    fc.constantFrom(
      'find',
      'notes,',
      '"quoted"',
      '登录',
      'café',
      'a_b',
      '`x`',
      '50%',
      "it's",
      '🙂x',
    ),
    { minLength: 1, maxLength: 5 },
  )
  .map((each) => `Show ${each.join(' ')}`);
const stories = fc
  .array(
    fc.record({
      title: words,
      description: words,
      priority: fc.constantFrom('P0', 'P1', 'P2'),
      criteria: fc.array(words, { minLength: 1, maxLength: 3 }),
      done: fc.boolean(),
      needs: fc.nat(255),
    }),
    { minLength: 1, maxLength: 8 },
  )
  .map((list) =>
    list.map(({ needs, ...story }, index) => ({
      ...story,
      id: `US-${index + 1}`,
      dependsOn: list.flatMap((_, other) =>
        other < index && needs & (1 << other) ? [`US-${other + 1}`] : [],
      ),
    })),
  );
const style = fc.record({
  mark: fc.constantFrom('', '\uFEFF'),
  end: fc.constantFrom('\n', '\r\n', '\r'),
  colon: fc.constantFrom(': ', '：'),
  separator: fc.constantFrom(',', ';', '\t'),
  loud: fc.boolean(),
  gaps: fc.boolean(),
  chinese: fc.boolean(),
});

function labels({ chinese, loud }) {
  const names = chinese
    ? ['编号', '标题', '描述', '优先级', '依赖', '状态', '验收标准']
    : ['Id', 'Title', 'Description', 'Priority', 'Depends on', 'Status', 'Acceptance criteria'];
  return names.map((name) => (loud ? name.toUpperCase() : name));
}
const cells = (story, between) => [
  story.id,
  story.title,
  story.description,
  story.priority,
  story.dependsOn.join('; '),
  story.done ? 'Done' : 'To do',
  story.criteria.join(between),
];

const WRITERS = {
  'a.json': (list, { gaps }) =>
    JSON.stringify(
      {
        userStories: list.map(({ criteria, done, ...story }) => ({
          ...story,
          acceptanceCriteria: criteria,
          passes: done,
        })),
      },
      null,
      gaps ? 2 : 0,
    ),
  'a.csv': (list, how) =>
    [
      ...(how.gaps ? [['Backlog'], []] : []),
      labels(how),
      ...list.map((story) => cells(story, '\n')),
    ]
      .map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(how.separator))
      .join(how.gaps ? '\n\n' : '\n'),
  'table.md': (list, how) =>
    [labels(how), labels(how).map(() => '---'), ...list.map((story) => cells(story, '<br>'))]
      .map((row) => `| ${row.join(' | ')} |`)
      .join('\n'),
  'headings.md': (list, how) =>
    list
      .flatMap((story) => [
        `### ${story.id}${how.colon}${story.title}`,
        ...cells(story, '\n- [ ] ')
          .map(
            (value, index) =>
              `**${labels(how)[index]}${how.colon.trim()}** ${index === 6 ? '\n- [ ] ' : ''}${value}`,
          )
          .slice(2),
      ])
      .join(how.gaps ? '\n\n' : '\n'),
};

test.each(Object.keys(WRITERS))(
  '%s gives back the stories however it was saved, and they cover it',
  (name) =>
    fc.assert(
      fc.asyncProperty(stories, style, async (list, how) => {
        const reading = await read(
          name,
          how.mark + WRITERS[name](list, how).replaceAll('\n', how.end),
        );
        expect(reading).toMatchObject({ stories: list, notices: [], declaresDependencies: true });
        const prd = new Quotable(passagesOf(reading.text));
        const cited = prd.coverage(reading.stories);
        expect(
          prd.passages.filter((passage, index) => needsStory(passage) && cited[index].length === 0),
        ).toEqual([]);
      }),
      SEEDED,
    ),
);

test.each(Object.keys(WRITERS))('a damaged %s is read or refused, and never crashes', (name) =>
  fc.assert(
    fc.asyncProperty(
      stories,
      style,
      fc.nat(),
      fc.nat(60),
      fc.string(),
      async (list, how, place, length, noise) => {
        const text = WRITERS[name](list, how);
        const start = place % text.length;
        const outcome = await read(
          name,
          text.slice(0, start) + noise + text.slice(start + length),
        ).catch((error) => error);
        expect(
          outcome instanceof Refusal || Array.isArray(outcome.stories),
          String(outcome.stack),
        ).toBe(true);
      },
    ),
    SEEDED,
  ),
);
