import { type ParseError, parse } from 'jsonc-parser';
import { isRecord } from '../../../text/expressions/references';

export interface Call {
  name: string;
  input: unknown;
}

export const FINISH = 'finish';

/** Comments and trailing commas are forgiven; an object that was cut short is not. */
function jsonIn(text: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1), errors, {
    allowTrailingComma: true,
  });
  return errors.length === 0 ? value : undefined;
}

/** The JSON objects that a model wrote: bare, fenced or after its thoughts, the likeliest first. */
export function objectsInText(reply: string): Record<string, unknown>[] {
  const text = reply.replace(/^\s*<think>[^]*?<\/think>/, '');
  const fenced = [...text.matchAll(/^```\w*\n([^]*?)\n```/gm)].map(([, body = '']) => body);
  return [text, ...fenced.reverse()].map(jsonIn).filter(isRecord);
}

/** The call that a model wrote as text. An object with a `status` is its result. */
export function callInText(reply: string): Call | undefined {
  for (const value of objectsInText(reply)) {
    const name = value.tool ?? value.name;
    if (typeof value.status === 'string') return { name: FINISH, input: value };
    if (typeof name === 'string') return { name, input: value.input ?? value.arguments ?? {} };
  }
  return undefined;
}
