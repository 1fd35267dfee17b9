import type { LogContent } from '../model/protocol/log';
import { asText, isRecord } from '../text/expressions/references';
import { plain } from './terminal';

const LINES_WHEN_FOLDED = 6;
const LINE_CHARACTERS = 400;

function linesIn(text: string): string[] {
  const lines = plain(text).replaceAll('\t', '  ').split('\n');
  return lines.filter((line) => line.trim());
}

function fold(lines: string[], shown: number): string[] {
  const hidden = lines.length - shown;
  const kept = lines.slice(0, shown).map((line) => line.slice(0, LINE_CHARACTERS));
  return hidden > 0 ? [...kept, `… +${hidden}`] : kept;
}

/** An entry of an agent's log. Folded, a tool's call is one line, and what it gave is only counted. */
export function linesOf(entry: LogContent, folded: boolean): string[] {
  if (entry.kind === 'tool') {
    const { name, input } = entry;
    const subject = isRecord(input) ? Object.values(input)[0] : input;
    const call = linesIn(`▸ ${name} ${asText(folded ? subject : input)}`);
    return folded ? fold([call.join(' ')], 1) : call;
  }
  const lines = linesIn(entry.text);
  if (!folded) return lines;
  switch (entry.kind) {
    case 'toolResult':
      return fold(lines, entry.failed ? 1 : 0).map((line) => `  ${line}`);
    case 'harness':
      return entry.failed ? fold(lines, 1) : [];
    case 'text':
    case 'output':
      return fold(lines, LINES_WHEN_FOLDED);
  }
}
