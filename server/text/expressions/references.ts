/** `${step.field}` in a workflow. A name without a dot belongs to the shell, except `${item}`. */
export const REFERENCE = /\$\{\s*(item|[\p{L}_][\p{L}\p{N}_-]*(?:\.[\p{L}\p{N}_-]+)+)\s*\}/gu;

const ONLY_REFERENCE = new RegExp(String.raw`^\s*${REFERENCE.source}\s*$`, 'u');

/** Names that a reference may start with, besides a step's id. */
export const CONTEXT_NAMES = ['item', 'input', 'run', 'config', 'trigger'];

export type Values = Record<string, unknown>;

export const isRecord = (value: unknown): value is Values =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function referencesIn(template: unknown): string[] {
  if (typeof template === 'string') {
    return [...template.matchAll(REFERENCE)].flatMap((match) => match[1] ?? []);
  }
  return typeof template === 'object' && template !== null
    ? Object.values(template).flatMap(referencesIn)
    : [];
}

export const rootOf = (reference: string): string => reference.split('.', 1)[0] ?? '';

/** Follows field names into a value. A name applied to a list is applied to each element. */
export function pluck(value: unknown, fields: readonly string[]): unknown {
  return fields.reduce<unknown>((current, field) => {
    if (Array.isArray(current)) {
      if (field === 'length') return current.length;
      return /^\d+$/.test(field)
        ? current[Number(field)]
        : current.flatMap((element) => pluck(element, [field]) ?? []);
    }
    return isRecord(current) && Object.hasOwn(current, field) ? current[field] : undefined;
  }, value);
}

export function asText(value: unknown): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'string' ? value : JSON.stringify(value, null, 2);
}

/**
 * A string that is one reference keeps that value's type. Values are never searched for further
 * references.
 */
export function fill(template: unknown, lookUp: (reference: string) => unknown): unknown {
  if (Array.isArray(template)) return template.map((element) => fill(element, lookUp));
  if (isRecord(template)) {
    return Object.fromEntries(
      Object.entries(template).map(([key, value]) => [key, fill(value, lookUp)]),
    );
  }
  if (typeof template !== 'string') return template;
  const only = ONLY_REFERENCE.exec(template)?.[1];
  if (only) return lookUp(only);
  return template.replace(REFERENCE, (_, reference: string) => asText(lookUp(reference)));
}
