import { isDeepStrictEqual } from 'node:util';
import { type Values, isRecord } from '../../text/expressions/references';

/**
 * Text is kept only under these keys, so a new field, which might hold a secret, is left out until
 * it is named here.
 */
const KEPT =
  /^(?:id|\w+Ids?|name|email|role|path|kind|source|workflow|agent|model|baseBranch|reference|setup|preview|checks|reviewers|exclusive|setup_inputs|labels|delivery|protected|must_fix|test_files|allowed_commands|stronger_model|chosen)$/;
/** Not even the shape of these is recorded. */
const HIDDEN = /^(?:values?|secrets?|password|token|base64|env)$/i;
const LIMITS = { depth: 5, width: 30, text: 300 };

const LEFT_OUT = '…';

function keptText(text: string): string {
  const short = text.length > LIMITS.text ? `${text.slice(0, LIMITS.text)}${LEFT_OUT}` : text;
  return short.replace(/\/\/[^/\s]*@/g, `//${LEFT_OUT}@`).replace(/\0|\p{Cs}/gu, '');
}

export interface SettingChange {
  key: string;
  from?: unknown;
  to?: unknown;
}

const fieldsOf = (value: unknown): Values => (isRecord(value) ? value : {});

/** Each value that differs between two settings, as far as the audit log may keep it. */
export function settingChanges(
  before: unknown,
  after: unknown,
  path: string[] = [],
): SettingChange[] {
  if (isDeepStrictEqual(before ?? undefined, after ?? undefined)) return [];
  const isGroup = (value: unknown): boolean => isRecord(value) && !Array.isArray(value);
  if (isGroup(before) || isGroup(after)) {
    const keys = Object.keys({ ...fieldsOf(before), ...fieldsOf(after) });
    return keys.flatMap((key) =>
      settingChanges(fieldsOf(before)[key], fieldsOf(after)[key], [...path, key]),
    );
  }
  const isHidden = path.some((key) => HIDDEN.test(key));
  const isKept = path.some((key) => KEPT.test(key));
  function shown(value: unknown): unknown {
    if (value === undefined || value === null) return undefined;
    return isHidden ? LEFT_OUT : auditDetails(value, isKept);
  }
  return [{ key: keptText(path.join('.')), from: shown(before), to: shown(after) }];
}

/** What the audit log keeps of a call's input. */
export function auditDetails(value: unknown, kept = false, depth = 0): unknown {
  if (typeof value === 'string') return kept ? keptText(value) : LEFT_OUT;
  if (typeof value !== 'object' || value === null) return value;
  if (depth === LIMITS.depth) return LEFT_OUT;
  if (Array.isArray(value)) {
    return value.slice(0, LIMITS.width).map((each) => auditDetails(each, kept, depth + 1));
  }
  const fields = Object.entries(value).slice(0, LIMITS.width);
  return Object.fromEntries(
    fields.map(([key, each]) => [
      keptText(key),
      HIDDEN.test(key) ? LEFT_OUT : auditDetails(each, kept || KEPT.test(key), depth + 1),
    ]),
  );
}
