import { REFERENCE, fill, isRecord } from './references';

const OPERAND = String.raw`\$\{[^}]*\}|"[^"]*"|'[^']*'|[\p{L}\p{N}_.-]+`;
const TERM = new RegExp(
  String.raw`\s*(not\s+|!)?\s*(${OPERAND})(?:\s*(==|!=|<=|>=|<|>)\s*(${OPERAND}))?\s*(and\b|&&|or\b|\|\||$)`,
  'guy',
);

type LookUp = (reference: string) => unknown;

function operandValue(operand: string, lookUp: LookUp): unknown {
  if (operand.startsWith('$')) return fill(operand, lookUp);
  if (operand === 'true' || operand === 'false') return operand === 'true';
  return /^["']/.test(operand) ? operand.slice(1, -1) : operand;
}

function isTruthy(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0;
  if (typeof value === 'string') return !['', 'false'].includes(value.trim());
  return isRecord(value) ? Object.keys(value).length > 0 : Boolean(value);
}

function compare(left: unknown, operator: string, right: unknown): boolean {
  // Trimmed, because a command's output ends in a newline.
  const a = String(left ?? '').trim();
  const b = String(right ?? '').trim();
  if (operator === '==' || operator === '!=') return (a === b) === (operator === '==');
  const difference = Number(a) - Number(b);
  return (
    (operator.includes('=') && difference === 0) ||
    (operator.startsWith('<') ? difference < 0 : difference > 0)
  );
}

export function isWellFormed(condition: string): boolean {
  const terms = [...condition.matchAll(TERM)];
  const operands = terms.flatMap((term) => [term[2], term[4]]);
  return (
    terms.at(-1)?.[5] === '' &&
    operands.every((operand) => !operand?.startsWith('$') || operand.match(REFERENCE))
  );
}

/** Every story asks its steps' conditions at every tick. */
const parsed = new Map<string, string[][]>();

/**
 * Terms such as `${a.b}`, `not ${a.b}` and `${a.b} == 'x'`, joined by `and`, which binds tighter,
 * and `or`.
 */
export function holds(condition: boolean | string, lookUp: LookUp): boolean {
  if (typeof condition === 'boolean') return condition;
  const terms = parsed.get(condition) ?? [...condition.matchAll(TERM)];
  parsed.set(condition, terms);
  let all = true;
  for (const [, not, left = '', operator, right = '', joiner] of terms) {
    const value = operandValue(left, lookUp);
    const truth = operator
      ? compare(value, operator, operandValue(right, lookUp))
      : isTruthy(value);
    all &&= truth !== Boolean(not);
    if (joiner === 'and' || joiner === '&&') continue;
    if (all) return true;
    all = true;
  }
  return false;
}
