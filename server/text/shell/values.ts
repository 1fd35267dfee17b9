import { type Values, asText } from '../expressions/references';
import { type Message, say } from '../message';
import { bindReferences, valueVariable } from './bind';

export type BoundCommand =
  { kind: 'bound'; script: string; files: string[] } | { kind: 'refused'; reason: Message };

/**
 * Turns each `${step.field}` into a shell variable, so that its value is never read as source text.
 * The script loads `files` under the names 0, 1, … from $HARNESS_VALUES, so there is no limit on
 * size.
 */
export function bindValues(command: string, values: Values): BoundCommand {
  const { script, bindings } = bindReferences(command);
  const files = bindings.map(({ reference }) => asText(values[reference]));
  // Some shells run commands that they find in an operand.
  const unsafe = bindings.find(
    ({ use }, index) => use === 'number' && !/^\s*-?\d+\s*$/.test(files[index] ?? ''),
  )?.reference;
  if (unsafe) {
    return {
      kind: 'refused',
      reason: say(
        `\${${unsafe}} is used in arithmetic, and is not a whole number.`,
        `\${${unsafe}} 被用于算术运算，但它不是整数。`,
      ),
    };
  }

  // The dot keeps trailing newlines, which $(…) would drop.
  const loads = bindings.map(
    (_, index) =>
      `${valueVariable(index)}=$(cat "$HARNESS_VALUES/${index}"; echo .); ${valueVariable(index)}=\${${valueVariable(index)}%.}; `,
  );
  return { kind: 'bound', script: loads.join('') + script, files };
}
