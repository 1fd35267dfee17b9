import { findingSchema, mergeFindings } from '../model/definitions/finding';
import type { Job } from '../model/protocol/job';
import type { CheckResult } from '../model/run/outcome';
import { asText, pluck } from '../text/expressions/references';
import { withoutMarkup } from '../text/markdown';
import { type Locale, localeOf, say } from '../text/message';
import { textsGiven, valuesGiven } from './given-outputs';
import {
  type CheckedCriterion,
  PROOF_NAMES,
  checkedCriteria,
  countProofs,
  proofHeadline,
} from './proof';

const LONGEST_ACCOUNT = 600;
const CHECKS = say('## Checks', '## 检查');
const RISK_IN_NOTES = /(?:\bRISK|^\W*Risk|风险)\s*[:：]\s*(.+)/gm;

/** What git says of the commit that would be delivered. */
export interface Changes {
  /** Git's `3 files changed, 2 insertions(+)`. */
  shortstat: string;
  dependencies: { file: string; added: string[] }[];
  migrations: string[];
}

type Entry = Job['plan'][number];

interface Report extends Pick<Job, 'plan' | 'siblings' | 'baseline'> {
  landed: Entry[];
  checks: CheckResult[];
  changes: Changes;
  locale: Locale;
  words(en: string, zh: string): string;
}

const inChinese = (shortstat: string): string =>
  shortstat
    .replace(/files? changed/, '个文件有改动')
    .replace(/(\d+) insertions?\(\+\)/, '新增 $1 行')
    .replace(/(\d+) deletions?\(-\)/, '删除 $1 行')
    .replaceAll(', ', '，');

/** The language that a plan is written in. */
export const languageOf = (stories: { title: string }[]): Locale =>
  localeOf(stories.map(({ title }) => title));

/** Text from agents and documents, as one line that Markdown leaves alone. */
export const plainLine = (text: string): string =>
  text.replace(/[\\|`*_[\]<>]/g, '\\$&').replace(/\s+/g, ' ');

/** Prose that was written as Markdown, whose marks would show once they are escaped. */
const prose = (text: string): string => plainLine(withoutMarkup(text.replace(/\s+/g, ' ')));

/** Nothing, where it has no lines. `heading` has its marks. */
const section = (heading: string, lines: string[]): string[] =>
  lines.length > 0 ? [heading, '', ...lines, ''] : [];

const bullet = (text: string): string => `- ${prose(text)}`;

const criteriaOf = ({ story, outputs }: Entry): CheckedCriterion[] =>
  checkedCriteria(story, Object.values(outputs));

/** A line for each text that a landed story gives. */
const byStory = ({ landed }: Report, textsOf: (entry: Entry) => string[]): string[] =>
  landed.flatMap((entry) =>
    [...new Set(textsOf(entry))].map((text) => bullet(`${entry.story.id}: ${text}`)),
  );

const textsByStory = (report: Report, field: string): string[] =>
  byStory(report, ({ outputs }) => textsGiven(outputs, field));

const NOT_SHOWN_TO_FAIL = say(
  'which was not seen to fail without the story',
  '未见其在缺少该故事时失败',
);

function describeCriterion({ text, proof, verdict }: CheckedCriterion, locale: Locale): string {
  const { test, screenshot, untested } = verdict ?? {};
  const evidence = test && `${test.name} (${test.file})`;
  const caveat = test && proof === 'judged' && NOT_SHOWN_TO_FAIL[locale];
  const detail = [evidence, caveat, screenshot].filter(Boolean).join(', ') || untested;
  return `${prose(text)} — **${PROOF_NAMES[proof ?? 'judged'][locale]}**${detail ? `: ${plainLine(detail)}` : ''}`;
}

const criteriaLines = ({ landed, locale }: Report, isWanted: (proof: string) => boolean) =>
  landed.flatMap((entry) =>
    criteriaOf(entry)
      .filter(({ proof }) => proof && isWanted(proof))
      .map(
        (criterion) => `- ${plainLine(entry.story.id)}: ${describeCriterion(criterion, locale)}`,
      ),
  );

/** In its coder's words or, failing that, the plan's. */
function whatWasBuilt({ landed }: Report): string[] {
  return landed.map(({ story, outputs }) => {
    const planned = story.description.trim().split(/\n\s*\n/)[0] ?? '';
    const whole = textsGiven(outputs, 'built').at(-1) ?? planned;
    const cut = whole.slice(0, LONGEST_ACCOUNT).toWellFormed();
    const account = cut.length < whole.length ? `${cut}…` : whole;
    return `- **${plainLine(story.id)}: ${plainLine(story.title).trim()}**${account ? ` — ${prose(account)}` : ''}`;
  });
}

function risksOf({ outputs }: Entry): string[] {
  const notes = textsGiven(outputs, 'notes').join('\n');
  const inNotes = [...notes.matchAll(RISK_IN_NOTES)].map(([, risk = '']) => risk);
  return [...textsGiven(outputs, 'risks'), ...inNotes];
}

function findings({ siblings }: Report): string[] {
  const all = valuesGiven(siblings, 'findings').flatMap(
    (each) => findingSchema.safeParse(each).data ?? [],
  );
  return mergeFindings(all).map(
    ({ severity, file, line, summary }) =>
      `- **${severity}** ${plainLine(`${file}${line ? `:${line}` : ''}: ${summary}`)}`,
  );
}

function whatToLookAt(report: Report): string[] {
  const { words, changes, plan, siblings } = report;
  const part = (en: string, zh: string, lines: string[]) => section(`### ${words(en, zh)}`, lines);
  const exceptions = byStory(report, ({ outputs }) =>
    valuesGiven(outputs, 'to_accept').map(
      (each) => `${asText(pluck(each, ['path']))} — ${asText(pluck(each, ['reason']))}`,
    ),
  );
  const unproven = byStory(report, ({ outputs }) =>
    valuesGiven(outputs, 'proof').includes('notProven')
      ? [words('no test could be shown to fail without it', '无法证明没有该改动时测试会失败')]
      : [],
  );
  const onlyJudged = criteriaLines(report, (proof) => proof === 'judged');
  const dependencies = changes.dependencies.map(({ file, added }) =>
    bullet(`${file}: ${added.join(', ')}`),
  );
  const assumptions = textsGiven(siblings, 'assumptions').map(bullet);
  const leftOut = plan
    .filter(({ landed }) => !landed)
    .map(({ story }) => bullet(`${story.id}: ${story.title}`));
  return [
    ...part('Risks', '风险', byStory(report, risksOf)),
    ...part("The reviewers' findings", '评审发现的问题', findings(report)),
    ...part("Criteria with only the validator's word", '仅有验证者判定的标准', onlyJudged),
    ...part('Not proven', '未能证明', unproven),
    ...part(
      'Functions that no test notices',
      '没有测试察觉的函数',
      textsByStory(report, 'unnoticed'),
    ),
    ...part('Exceptions that the validator accepted', '验证者接受的例外', exceptions),
    ...part('New dependencies', '新增依赖', dependencies),
    ...part('Migrations', '数据库迁移', changes.migrations.map(bullet)),
    ...part('What the plan assumed', '计划的假设', assumptions),
    ...part('Left out', '未包含', leftOut),
  ];
}

function checkSections({ checks, landed, baseline, locale, words }: Report): string[] {
  const passed = checks.map(
    ({ name, command, commit }) =>
      `- ${plainLine(name)} (${plainLine(command)}): ${words('passed on', '通过于')} ${commit.slice(0, 10)}`,
  );
  const ofStories = landed.flatMap(
    ({ outputs }) => valuesGiven(outputs, 'checks') as CheckResult[],
  );
  const flaky = [
    ...(baseline?.checks ?? []).flatMap((check) => check.flaky),
    ...[...checks, ...ofStories].flatMap((result) => {
      if (result.tests?.flaky.length) return result.tests.flaky;
      return result.flaky ? [result.name] : [];
    }),
  ];
  return [
    ...section(
      CHECKS[locale],
      passed.length > 0 ? passed : [words('None were run.', '未运行任何检查。')],
    ),
    ...section(
      words(
        '## Tests that failed before this run, and still do',
        '## 运行前已失败、现在仍失败的测试',
      ),
      checks.flatMap(({ tests }) => tests?.known ?? []).map(bullet),
    ),
    ...section(words('## Flaky', '## 不稳定的测试'), [...new Set(flaky)].map(bullet)),
  ];
}

/** What a person reads at the delivery gate: what was built, what to look at, and then the proof. */
export function writeReport(
  { plan, origin, baseline, siblings }: Job,
  checks: CheckResult[],
  changes: Changes,
  locale: Locale,
): string {
  const words = (en: string, zh: string): string => say(en, zh)[locale];
  const landed = plan.filter((entry) => entry.landed && !entry.story.done);
  const report: Report = { plan, siblings, baseline, landed, checks, changes, locale, words };
  const base = plainLine(origin.baseBranch);
  const headline = proofHeadline(countProofs(landed.flatMap(criteriaOf)));
  const proven = criteriaLines(report, (proof) => proof !== 'judged');
  return [
    `# ${words(`Ready for ${base}`, `可以交付到 ${base}`)}\n`,
    `${words(changes.shortstat, inChinese(changes.shortstat))}\n`,
    ...(headline ? [`**${headline[locale]}**\n`] : []),
    ...section(words('## What was built', '## 完成了什么'), whatWasBuilt(report)),
    ...section(words('## What to look at', '## 需要留意'), whatToLookAt(report)),
    ...section(words('## Proof', '## 证明'), proven),
    ...checkSections(report),
    ...section(
      words('## Follow-ups that agents suggested', '## 智能体建议的后续工作'),
      textsByStory(report, 'followup'),
    ),
  ].join('\n');
}

/** A report's title says that it is ready for delivery, which a pull request says by being there. */
export const withoutTitle = (report: string): string =>
  report.replace(/^# (?:Ready for|可以交付到) .*\n+/, '');

/** Puts a section into a report, between its proof and its checks. */
export function afterTheProof(report: string, added: string): string {
  const checksAt = Math.max(
    ...Object.values(CHECKS).map((heading) => report.lastIndexOf(`\n${heading}\n`)),
  );
  const at = checksAt < 0 ? report.length : checksAt;
  return added ? `${report.slice(0, at)}\n${added}\n${report.slice(at)}` : report;
}
