/**
 * Text is kept only under these keys, so a new field, which might hold a secret, is left out until
 * it is named here.
 */
const KEPT =
  /^(?:id|\w+Ids?|name|email|role|path|kind|source|workflow|agent|model|baseBranch|reference|setup|preview|checks|reviewers|exclusive|setup_inputs|labels)$/;
/** Not even the shape of these is recorded. */
const HIDDEN = /^(?:values?|secrets?|password|token|base64|env)$/i;
const LIMITS = { depth: 5, width: 30, text: 300 };

const LEFT_OUT = '…';

function keptText(text: string): string {
  const short = text.length > LIMITS.text ? `${text.slice(0, LIMITS.text)}${LEFT_OUT}` : text;
  return short.replace(/\/\/[^/\s]*@/g, `//${LEFT_OUT}@`).replace(/\0|\p{Cs}/gu, '');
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
