import { skillOf } from '../model/definitions/definitions';
import type { Skill } from '../model/definitions/skill';
import type { WrittenStep } from '../model/definitions/workflow';
import { isWellFormed } from '../text/expressions/condition';
import { CONTEXT_NAMES, referencesIn } from '../text/expressions/references';
import { type Message, say } from '../text/message';
import { withSuggestion } from './suggest';
import type { Mistake } from './yaml-file';

/** What the references of one step can reach. */
export interface Scope {
  skills: Record<string, Skill>;
  /** Nearest group first. `isEarlier`: it has run by the time this step does. */
  steps: { step: WrittenStep; isEarlier: boolean }[];
  hasItem: boolean;
  /** The workflow's declared inputs. */
  inputs: string[];
}

const RESULT_FIELDS = ['status', 'notes', 'tests', 'followup', 'blockers'];
/** The built-in workflows read these, also from a team's own skill that never gives them. */
const ROUTE_FIELDS = ['routine', 'needs_design'];
const FROM_A_DOCUMENT = ['stories', 'listed', 'intake'];
const CONTEXT_FIELDS: Record<string, string[]> = {
  trigger: ['type', 'event', 'commit', 'base_commit', 'branch', 'pull_request', 'fork', 'payload'],
};

/** Nothing where they cannot be known. */
function fieldsOf(step: WrittenStep, { skills }: Scope): string[] | undefined {
  const skill = skillOf({ skills }, step);
  if (step.for_each !== undefined) return undefined;
  if (step.steps) return step.steps.map(({ id }) => id);
  if (!skill || (skill.builtin && skill.outputs.length === 0)) return undefined;
  return [
    ...skill.outputs.map(({ name }) => name),
    ...Object.keys(step.given ?? {}),
    ...(skill.builtin ? [] : RESULT_FIELDS),
  ];
}

/** `reader` is the step that holds the reference, where it may read its own result. */
export function faultIn(
  reference: string,
  scope: Scope,
  reader?: WrittenStep,
): Message | undefined {
  const [root = '', field = ''] = reference.split('.');
  const written = `\${${reference}}`;
  if (root === 'item') {
    return scope.hasItem
      ? undefined
      : say(`${written} has a value only under a for_each.`, `${written} 只能在 for_each 中使用。`);
  }
  const source = scope.steps.find(({ step }) => step.id === root);
  if (!source && !CONTEXT_NAMES.includes(root)) {
    return withSuggestion(say(`${written} names no step.`, `${written} 没有对应的步骤。`), root, [
      ...scope.steps.map(({ step }) => step.id),
      ...CONTEXT_NAMES,
    ]);
  }
  if (source && !source.isEarlier && source.step !== reader) {
    return say(
      `${written} may be read before ${root} has run. Add ${root} to depends_on.`,
      `读取 ${written} 时 ${root} 可能尚未运行。请将 ${root} 加入 depends_on。`,
    );
  }
  const declared =
    root === 'input' && scope.inputs.length > 0
      ? [...scope.inputs, ...FROM_A_DOCUMENT]
      : CONTEXT_FIELDS[root];
  const fields = source ? fieldsOf(source.step, scope) : declared;
  return fields && !fields.includes(field) && !(source && ROUTE_FIELDS.includes(field))
    ? withSuggestion(
        say(`${root} has no field "${field}".`, `${root} 没有字段“${field}”。`),
        field,
        fields,
      )
    : undefined;
}

export function* checkCondition(condition: unknown, at: PropertyKey[]): Generator<Mistake> {
  if (typeof condition !== 'string' || isWellFormed(condition)) return;
  const example = '${review.score} < 3 and not ${input.draft}';
  yield {
    at,
    message: say(
      `"${condition}" is not a condition. Write, for example: ${example}`,
      `“${condition}”不是有效的条件。示例：${example}`,
    ),
  };
}

export function* checkReferences(step: WrittenStep, scope: Scope): Generator<Mistake> {
  const templates: [PropertyKey[], unknown][] = [
    ...Object.entries(step.params).map(([name, value]): [PropertyKey[], unknown] => [
      ['params', name],
      value,
    ]),
    ...(['given', 'for_each', 'when', 'human_review'] as const).map(
      (field): [PropertyKey[], unknown] => [[field], step[field]],
    ),
  ];
  for (const [at, template] of templates) {
    for (const reference of new Set(referencesIn(template))) {
      const message = faultIn(reference, scope, at[0] === 'human_review' ? step : undefined);
      if (message) yield { at, message };
    }
  }
  yield* checkCondition(step.when, ['when']);
  yield* checkCondition(step.human_review, ['human_review']);
}
