import {
  type LiteralDocument,
  type ReferenceSpan,
  type Span,
  type Use,
  parseScript,
} from './parse';

export interface Binding {
  reference: string;
  use: Use;
}

interface Edit extends Span {
  text: string;
}

export const valueVariable = (index: number): string => `harness_value_${index}`;

function asVariable({ start, end, use, inSingleQuotes }: ReferenceSpan, index: number): Edit {
  const name = valueVariable(index);
  if (use === 'number') return { start, end, text: `\${${name}}` };
  // This form is one unsplit word both inside and outside double quotes.
  const word = `\${${name}+"$${name}"}`;
  return { start, end, text: inSingleQuotes ? `'${word}'` : word };
}

/** Makes the shell expand a here-document's references, and still nothing else in it. */
function unquote(
  command: string,
  { delimiter, body, closer }: LiteralDocument,
  references: Span[],
): Edit[] {
  const name = `HARNESS_END_${delimiter.start}`;
  const special = [...command.slice(body.start, body.end).matchAll(/[\\$`]/g)].map(
    ({ index }) => body.start + index,
  );
  const escapes = special
    .filter((at) => !references.some(({ start }) => start === at))
    .map((at) => ({ start: at, end: at, text: '\\' }));
  const isClosed = closer.end > closer.start;
  return [
    { ...delimiter, text: name },
    ...escapes,
    { ...closer, text: isClosed ? name : `\n${name}` },
  ];
}

/**
 * A command in which each `${step.field}` has become the variable `valueVariable(n)` for binding n.
 * It never sees a value.
 */
export function bindReferences(command: string): { script: string; bindings: Binding[] } {
  const { references, literalDocuments } = parseScript(command);
  if (references.length === 0) return { script: command, bindings: [] };
  const edits = [
    ...references.map(asVariable),
    ...literalDocuments.flatMap((document) => unquote(command, document, references)),
  ];
  let script = '';
  let copied = 0;
  for (const { start, end, text } of edits.sort((a, b) => a.start - b.start)) {
    script += command.slice(copied, start) + text;
    copied = end;
  }
  return {
    script: script + command.slice(copied),
    bindings: references.map(({ reference, use }) => ({ reference, use })),
  };
}
