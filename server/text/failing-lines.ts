import { stripVTControlCharacters } from 'node:util';

const FAILURE =
  /\b(?:FAIL(?:ED|URE)?|ERROR|ERR_\w+|ELIFECYCLE|Traceback|panicked)\b|\b(?:[a-zA-Z]*Error|error)(?:\[\w+\]| TS\d+)?:|\bnpm (?:error|ERR!)|^(?:\S+ \S+: )?\s*(?:not ok|[✖✗×✘❯]|\d+ failing)|: (?:command )?not found$/;
const LINES_BEFORE = 3;
const LINES_AFTER = 12;
const LAST_LINES = 3;
const LONGEST_LINE = 300;

/**
 * What a person needs of a failed command's output, in about `limit` characters and with no colour
 * codes: the lines around its failures, which in a monorepo are seldom the last, and then its end.
 */
export function failingLines(output: string, limit: number): string {
  const lines = stripVTControlCharacters(output)
    .split(/\r?\n/)
    .map((line) => line.slice(line.lastIndexOf('\r') + 1).slice(0, LONGEST_LINE));
  const whole = lines.join('\n');
  const failures = lines.flatMap((line, index) => (FAILURE.test(line) ? [index] : []));
  if (whole.length <= limit || failures.length === 0) return whole.slice(-limit);

  const near = failures.flatMap((at) =>
    Array.from({ length: LINES_BEFORE + 1 + LINES_AFTER }, (_, step) => at - LINES_BEFORE + step),
  );
  const last = Array.from({ length: LAST_LINES }, (_, step) => lines.length - 1 - step);
  const shown = new Set<number>();
  let size = 0;
  for (const index of [...last, ...near]) {
    const line = lines[index];
    if (line === undefined || shown.has(index)) continue;
    size += line.length + 1;
    if (size > limit) break;
    shown.add(index);
  }
  return [...shown]
    .sort((a, b) => a - b)
    .flatMap((index) =>
      index === 0 || shown.has(index - 1) ? [lines[index]] : ['…', lines[index]],
    )
    .join('\n');
}
