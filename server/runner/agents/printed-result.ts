import { parse } from 'jsonc-parser';
import type { Skill } from '../../model/definitions/skill';
import { isRecord } from '../../text/expressions/references';
import { objectsInText } from './api/reply';

export type Printed =
  { kind: 'result'; result: unknown } | { kind: 'failure'; text: string } | { kind: 'nothing' };

const STATUS = /^(?:PASS|FAIL|PARTIAL|BLOCKED)$/;
const OPENING_STATUS = /^\W*(PASS|FAIL|PARTIAL|BLOCKED)\b/;

const lastLine = (text: string): string => text.slice(text.lastIndexOf('\n') + 1);

/** What `claude --print` wraps its answer in: alone, last in a list, or as the last line. */
function envelopeIn(stdout: string): Record<string, unknown> | undefined {
  return [stdout, lastLine(stdout)]
    .map((text): unknown => [parse(text)].flat().at(-1))
    .filter(isRecord)
    .find(({ type }) => type === 'result');
}

/**
 * Prose gives no verdict, so it stands only where the text is what the skill asks for, or where the
 * skill's own command judges the work.
 */
function resultOfProse({ outputs, validate }: Skill, text: string): object | undefined {
  const [only, ...others] = outputs.filter(({ required = true }) => required);
  const stated = OPENING_STATUS.exec(text)?.[1];
  if (stated && stated !== 'PASS') return { status: stated, notes: text };
  if (!only) return validate || stated ? { status: 'PASS', notes: text } : undefined;
  const isText = only.type === 'string' && others.length === 0;
  return isText ? { status: 'PASS', [only.name]: text } : undefined;
}

function resultOfObjects({ outputs }: Skill, objects: Record<string, unknown>[]) {
  const stated = objects.find(({ status }) => STATUS.test(String(status)));
  const asked = objects.find((object) => outputs.some(({ name }) => name in object));
  return stated ?? (asked && { status: 'PASS', ...asked });
}

/** The result in what an agent printed. */
export function readPrinted(skill: Skill, stdout: string): Printed {
  const envelope = envelopeIn(stdout.trim());
  const answer = String(envelope ? (envelope.result ?? '') : stdout).trim();
  if (envelope?.is_error) return { kind: 'failure', text: answer || String(envelope.subtype) };
  const objects = [envelope?.structured_output]
    .filter(isRecord)
    .concat(objectsInText(answer), objectsInText(lastLine(answer)));
  const result = resultOfObjects(skill, objects) ?? (answer && resultOfProse(skill, answer));
  return result ? { kind: 'result', result } : { kind: 'nothing' };
}
