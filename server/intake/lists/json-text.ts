import { type ParseError, parse, printParseErrorCode, visit } from 'jsonc-parser';
import { MAX_NESTING } from '../../text/nesting';
import { lineOf, refusalAt } from '../location';
import { unfenced } from './fenced';

const STARTS_AS_JSON = /^(?:\s|\/\/.*\n|\/\*[^]{0,5000}?\*\/){0,5000}(?:\{\s*["'}/]|\[\s*[{/])/;

/** The parser recurses, so it is stopped at the limit. */
function refuseDeepNesting(name: string, text: string): void {
  let depth = 0;
  const enter = (_offset: number, _length: number, line: number): void => {
    if (++depth <= MAX_NESTING) return;
    throw refusalAt(
      lineOf(name, line + 1),
      `It is nested deeper than the limit of ${MAX_NESTING} levels.`,
      `嵌套超过了 ${MAX_NESTING} 层的上限。`,
    );
  };
  const leave = (): void => void depth--;
  visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave });
}

function parseValue(name: string, text: string): unknown {
  refuseDeepNesting(name, text);
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [fault] = errors;
  if (!fault) return value;
  const cause = printParseErrorCode(fault.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  throw refusalAt(
    lineOf(name, text.slice(0, fault.offset).split('\n').length),
    `It is not valid JSON: ${cause}.`,
    `不是有效的 JSON：${cause}。`,
  );
}

/** JSON Lines, as one array with every value still on its line. */
function asArray(name: string, text: string): string | undefined {
  const lines = text.split('\n').map((line) => line.trim());
  const isObject = (line: string): boolean => line.startsWith('{') && line.endsWith('}');
  const [first = '', second = ''] = lines.filter((line) => line && !line.startsWith('//'));
  const isLines = isObject(first) && (second.startsWith('{') || /\.(?:jsonl|ndjson)$/i.test(name));
  return isLines ? `[${lines.map((line) => line && `${line},`).join('\n')}]` : undefined;
}

/**
 * The value in a file of JSON or JSON Lines, as people and models write those: perhaps with
 * comments, trailing commas or a Markdown fence. Nothing for any other text.
 */
export function readJson(name: string, given: string): unknown {
  const text = unfenced(given);
  if (!STARTS_AS_JSON.test(text) && !/\.(?:json[cl]?|ndjson)$/i.test(name)) return undefined;
  return parseValue(name, asArray(name, text) ?? text);
}
