import type { CheckResult, Outcome } from '../model/run/outcome';
import { asText, isRecord, pluck } from '../text/expressions/references';
import { type Message, say } from '../text/message';
import { firstSentence } from '../text/sentence';

const listIn = (outputs: unknown, name: string): Record<string, unknown>[] =>
  [pluck(outputs, [name])].flat().filter(isRecord);

function failedTests(outputs: unknown): Message | undefined {
  const checks = listIn(outputs, 'checks') as Partial<CheckResult>[];
  const [name, ...others] = checks.flatMap(({ tests }) => tests?.failed ?? []);
  if (name === undefined) return undefined;
  const count = others.length;
  return count === 0
    ? say(`The test “${name}” failed.`, `测试“${name}”未通过。`)
    : say(
        `The test “${name}” and ${count} more failed.`,
        `“${name}”等 ${count + 1} 个测试未通过。`,
      );
}

/** The verdict's reason is only the criterion's number, unless the agent wrote one. */
function unmetCriterion(outputs: unknown): Message | undefined {
  const unmet = listIn(outputs, 'criteria').find(({ met }) => met === false);
  const isOverruled = pluck(unmet, ['test']) !== undefined;
  const hasOwnWords = pluck(outputs, ['status']) === 'FAIL' && pluck(outputs, ['notes']);
  if (!unmet || isOverruled || hasOwnWords) return undefined;
  const evidence = firstSentence(asText(unmet.evidence));
  return say(
    `Criterion ${unmet.index} is not met: ${evidence}`,
    `第 ${unmet.index} 条标准未满足：${evidence}`,
  );
}

const inOneSentence = ({ en, zh }: Message): Message => say(firstSentence(en), firstSentence(zh));

/** One sentence for a person. The step's own page has the rest. */
export function whyFailed(outcome: Extract<Outcome, { reason: Message }>): Message {
  const outputs = 'outputs' in outcome ? outcome.outputs : undefined;
  const isPartial = pluck(outputs, ['status']) === 'PARTIAL';
  if (isPartial) {
    const notes = firstSentence(asText(pluck(outputs, ['notes'])));
    return notes ? say(`Partly done: ${notes}`, `部分完成：${notes}`) : outcome.reason;
  }
  return failedTests(outputs) ?? unmetCriterion(outputs) ?? inOneSentence(outcome.reason);
}
