import type { Criterion } from '../../model/definitions/fields';
import type { Skill } from '../../model/definitions/skill';
import { asText, pluck } from '../../text/expressions/references';
import { say } from '../../text/message';
import { parametersOf } from '../parameters';
import type { Guard } from './result';

/** The output in which a skill gives its verdicts on criteria. */
export const criteriaFieldOf = ({ outputs }: Skill): string | undefined =>
  outputs.find(({ type }) => type === 'list[criterion]')?.name;

/**
 * A pass needs a verdict on every criterion, of the step's `criteria` parameter or else of the
 * story, and every one met.
 */
export const judgeCriteria: Guard = ({ skill, task }, outputs) => {
  const field = criteriaFieldOf(skill);
  if (!field) return { kind: 'stands', outputs };
  const verdicts = (outputs[field] ?? []) as Criterion[];
  const criteria = [
    parametersOf({ skill, task }).criteria ?? pluck(task.item?.value, ['criteria']) ?? [],
  ].flat();

  const unmet = verdicts.filter(({ met }) => !met);
  if (unmet.length > 0) {
    const numbers = unmet.map(({ index }) => index).join(', ');
    const detail = unmet
      .map(
        ({ index, evidence }) =>
          `Criterion ${index} is not met: ${asText(criteria[index - 1])}\n${evidence}`,
      )
      .join('\n\n');
    return {
      kind: 'failed',
      outputs,
      detail,
      reason: say(`These criteria are not met: ${numbers}`, `以下验收标准未满足：${numbers}`),
    };
  }
  const unjudged = criteria
    .map((_, index) => index + 1)
    .filter(
      (number) => !verdicts.some(({ index, evidence }) => index === number && evidence.trim()),
    )
    .join(', ');
  if (unjudged) {
    return {
      kind: 'error',
      error: 'unusable',
      reason: say(
        `These criteria have no verdict with evidence: ${unjudged}.`,
        `以下验收标准缺少带证据的结论：${unjudged}。`,
      ),
    };
  }
  return { kind: 'stands', outputs };
};
