import { parse } from 'yaml';
import { unknownParameter } from '../../definitions/suggest';
import { type WorkflowInput, schemaOfType } from '../../model/definitions/fields';
import type { Values } from '../../text/expressions/references';
import { say } from '../../text/message';
import { TOO_DEEP, isNestedTooDeeply } from '../../text/nesting';
import { Refusal } from '../../text/refusal';

/** On a command line every value is text, so one of another type is read as YAML. */
function typed(value: unknown, type: string): unknown {
  try {
    return typeof value === 'string' && type !== 'string' ? parse(value) : value;
  } catch {
    return value;
  }
}

/**
 * A run's parameters, checked against the workflow's `inputs`, with its defaults. One that declares
 * none takes any.
 */
export function readParameters(fields: WorkflowInput[], given: Values): Values {
  const names = fields.map(({ name }) => name);
  const unknown = names.length > 0 && Object.keys(given).find((name) => !names.includes(name));
  if (unknown) throw new Refusal(unknownParameter(unknown, names));
  const declared = fields.flatMap(({ name, type, required, default: fallback }) => {
    const value = typed(given[name], type) ?? fallback;
    if (value === undefined && !required) return [];
    if (value === undefined) {
      throw new Refusal(
        say(`The parameter "${name}" is required.`, `缺少必填参数“${name}”。`),
        'badInput',
        'missingParameter',
      );
    }
    const parsed = schemaOfType(type)?.safeParse(value);
    if (!parsed?.success) {
      throw new Refusal(
        say(
          `The parameter "${name}" must be of type ${type}.`,
          `参数“${name}”的类型必须是 ${type}。`,
        ),
      );
    }
    return [[name, parsed.data] as const];
  });
  const parameters = { ...given, ...Object.fromEntries(declared) };
  const deep = Object.keys(parameters).find((name) => isNestedTooDeeply(parameters[name]));
  if (deep !== undefined) {
    throw new Refusal(
      say(`The parameter "${deep}": ${TOO_DEEP.en}`, `参数“${deep}”：${TOO_DEEP.zh}`),
    );
  }
  return parameters;
}
