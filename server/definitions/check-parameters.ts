import { schemaOfType } from '../model/definitions/fields';
import type { Skill } from '../model/definitions/skill';
import type { WrittenStep } from '../model/definitions/workflow';
import { asText, referencesIn } from '../text/expressions/references';
import { say } from '../text/message';
import { bindReferences } from '../text/shell/bind';
import { withSuggestion } from './suggest';
import type { Mistake } from './yaml-file';

/** A step's `params` against its skill's `inputs`. A skill that declares none takes any. */
export function* checkParameters(
  { params }: WrittenStep,
  skill: Skill | undefined,
): Generator<Mistake> {
  if (skill?.builtin === 'shell') yield* checkCommand(params);
  if (!skill?.inputs.length) return;
  const names = skill.inputs.map(({ name }) => name);
  for (const name of Object.keys(params).filter((each) => !names.includes(each))) {
    yield {
      at: ['params', name],
      message: withSuggestion(
        say(
          `The skill ${skill.name} has no input "${name}".`,
          `技能 ${skill.name} 没有输入“${name}”。`,
        ),
        name,
        names,
      ),
    };
  }
  for (const { name, type, required, default: fallback } of skill.inputs) {
    const value = params[name];
    if (value === undefined && required && fallback === undefined) {
      yield {
        at: ['params'],
        message: say(
          `The skill ${skill.name} needs the parameter "${name}".`,
          `技能 ${skill.name} 需要参数“${name}”。`,
        ),
      };
    } else if (
      value !== undefined &&
      type !== 'string' &&
      referencesIn(value).length === 0 &&
      !schemaOfType(type)?.safeParse(value).success
    ) {
      yield {
        at: ['params', name],
        message: say(
          `The parameter "${name}" must be of type ${type}.`,
          `参数“${name}”的类型必须是 ${type}。`,
        ),
      };
    }
  }
}

function* checkCommand(params: WrittenStep['params']): Generator<Mistake> {
  if ('command' in params === 'check' in params) {
    yield {
      at: ['params'],
      message: say(
        'The skill shell needs either "command" or "check".',
        '技能 shell 需要“command”或“check”二者之一。',
      ),
    };
  }
  const asSource = bindReferences(asText(params.command)).bindings.find(
    ({ use }) => use === 'source',
  );
  if (!asSource) return;
  const reference = `\${${asSource.reference}}`;
  const example = `sh -c 'echo "$1"' sh \${${asSource.reference}}`;
  yield {
    at: ['params', 'command'],
    message: say(
      `${reference} would be run as a script here. Pass it as an argument: ${example}`,
      `${reference} 在此处会被当作脚本执行。请将其作为参数传入：${example}`,
    ),
  };
}
