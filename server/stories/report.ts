import type { Job } from '../model/protocol/job';
import type { CheckResult } from '../model/run/outcome';
import { asText, pluck } from '../text/expressions/references';
import { say } from '../text/message';
import {
  type CheckedCriterion,
  PROOF_NAMES,
  checkedCriteria,
  countProofs,
  proofHeadline,
} from './proof';

const cell = (text: string): string => text.replace(/[\\|`*_[\]<>]/g, '\\$&').replace(/\s+/g, ' ');

/** Git's `3 files changed, 2 insertions(+)`. */
const inChinese = (shortstat: string): string =>
  shortstat
    .trim()
    .replace(/files? changed/, '个文件有改动')
    .replace(/(\d+) insertions?\(\+\)/, '新增 $1 行')
    .replace(/(\d+) deletions?\(-\)/, '删除 $1 行')
    .replaceAll(', ', '，');

/** What a person reads at the delivery gate. `changes` is git's summary of the diff. */
export function writeReport(
  { plan, origin, baseline }: Job,
  checks: CheckResult[],
  changes: string,
): string {
  const locale = plan.some(({ story }) => /\p{Script=Han}/u.test(story.title)) ? 'zh' : 'en';
  const words = (en: string, zh: string): string => say(en, zh)[locale];
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [`## ${title}`, '', ...lines, ''] : [];
  const landed = plan.filter((entry) => entry.landed && !entry.story.done);
  const gathered = (field: string, describe: (value: unknown) => string): string[] =>
    landed.flatMap(({ story, outputs }) =>
      (pluck(Object.values(outputs), [field]) as unknown[])
        .map(describe)
        .filter(Boolean)
        .map((text) => `- ${cell(story.id)}: ${cell(text)}`),
    );
  const exceptions = gathered(
    'to_accept',
    (exception) =>
      `${asText(pluck(exception, ['path']))} — ${asText(pluck(exception, ['reason']))}`,
  );
  const unproven = gathered('proof', (proof) =>
    proof === 'notProven'
      ? words('no test could be shown to fail without it', '无法证明没有该改动时测试会失败')
      : '',
  );
  const proofs = landed.map(({ story, outputs }) => ({
    story,
    criteria: checkedCriteria(story, Object.values(outputs)),
  }));
  const headline = proofHeadline(countProofs(proofs.flatMap(({ criteria }) => criteria)));
  const describe = ({ text, proof, verdict }: CheckedCriterion): string => {
    const { test, screenshot, untested } = verdict ?? {};
    const detail = test ? `${test.name} (${test.file})` : (screenshot ?? untested);
    return `${cell(text)} — **${PROOF_NAMES[proof ?? 'judged'][locale]}**${detail ? `: ${cell(detail)}` : ''}`;
  };
  const onlyJudged = proofs.flatMap(({ story, criteria }) =>
    criteria
      .filter(({ proof }) => proof === 'judged')
      .map((criterion) => `- ${cell(story.id)}: ${describe(criterion)}`),
  );
  const proven = proofs.flatMap(({ story, criteria }) =>
    criteria
      .filter(({ proof }) => proof === 'tested' || proof === 'seen')
      .map((criterion) => `- ${cell(story.id)}: ${describe(criterion)}`),
  );
  const checked = checks.map(
    ({ name, command, commit }) =>
      `- ${cell(name)} (${cell(command)}): ${words('passed on', '通过于')} ${commit.slice(0, 10)}`,
  );
  const results = [
    ...checks,
    ...landed.flatMap(({ outputs }) =>
      (pluck(Object.values(outputs), ['checks']) as CheckResult[]).flat(),
    ),
  ];
  const flaky = [
    ...(baseline?.checks ?? []).flatMap((check) => check.flaky),
    ...results.flatMap((result) => {
      if (result?.tests?.flaky.length) return result.tests.flaky;
      return result?.flaky ? [result.name] : [];
    }),
  ];
  const table = [
    words('| Story | Title | Rounds |', '| 故事 | 标题 | 轮次 |'),
    '|---|---|---|',
    ...landed.map(
      ({ story, rounds }) => `| ${cell(story.id)} | ${cell(story.title)} | ${rounds} |`,
    ),
  ];
  return [
    `# ${words(`Ready for ${cell(origin.baseBranch)}`, `可以交付到 ${cell(origin.baseBranch)}`)}\n\n${words(changes.trim(), inChinese(changes))}\n`,
    ...(headline ? [`**${headline[locale]}**\n`] : []),
    ...section(
      words('Checks', '检查'),
      checked.length > 0 ? checked : [words('None were run.', '未运行任何检查。')],
    ),
    ...section(
      words('Tests that failed before this run, and still do', '运行前已失败、现在仍失败的测试'),
      checks.flatMap(({ tests }) => tests?.known ?? []).map((name) => `- ${cell(name)}`),
    ),
    ...section(
      words('Flaky', '不稳定的测试'),
      [...new Set(flaky)].map((name) => `- ${cell(name)}`),
    ),
    ...section(words('Exceptions that the validator accepted', '验证者接受的例外'), exceptions),
    ...section(words('Not proven', '未能证明'), unproven),
    ...section(
      words("Criteria with only the validator's word", '仅有验证者判定的标准'),
      onlyJudged,
    ),
    ...section(
      words('Functions that no test notices', '没有测试察觉的函数'),
      gathered('unnoticed', asText),
    ),
    ...section(
      words('Left out', '未包含'),
      plan
        .filter((entry) => !entry.landed)
        .map(({ story }) => `- ${cell(story.id)}: ${cell(story.title)}`),
    ),
    ...section(
      words('Follow-ups that agents suggested', '智能体建议的后续工作'),
      gathered('followup', asText),
    ),
    // Last, since they may be hundreds of lines and hold no surprise.
    ...section(words('Proof', '证明'), proven),
    ...section(words('Landed', '已合入'), landed.length > 0 ? table : []),
  ].join('\n');
}
