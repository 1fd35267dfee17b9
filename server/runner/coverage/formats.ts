import { DomUtils, parseDocument } from 'htmlparser2';
import { parse } from 'jsonc-parser';
import { z } from 'zod';

/** The lines that no test ran, by the name that a report gives their file. */
export type Uncovered = [file: string, lines: number[]][];

const LONGEST_RANGE = 10_000;

export const linesFrom = (first: number, last: number): number[] =>
  Array.from({ length: Math.min(LONGEST_RANGE, last - first + 1) }, (_, index) => first + index);

const inLcov = (text: string): Uncovered =>
  [...text.matchAll(/^SF:(.*)([^]*?)^end_of_record/gm)].map(([, file = '', record = '']) => [
    file,
    [...record.matchAll(/^DA:(\d+),0\b/gm)].map(([, line]) => Number(line)),
  ]);

const inGoProfile = (text: string): Uncovered =>
  [...text.matchAll(/^(.+):(\d+)\.\d+,(\d+)\.\d+ \d+ (\d+)$/gm)].map(
    ([, file = '', first, last, count]) => [
      file,
      count === '0' ? linesFrom(Number(first), Number(last)) : [],
    ],
  );

/** Cobertura has `class` elements with a `filename`, and JaCoCo `sourcefile` elements in packages. */
function inXml(text: string): Uncovered {
  const document = parseDocument(text, { xmlMode: true });
  const files = DomUtils.findAll(
    ({ name, attribs }) => name === 'sourcefile' || (name === 'class' && 'filename' in attribs),
    document.children,
  );
  return files.map((file) => {
    const folder = file.parent && 'attribs' in file.parent ? file.parent.attribs.name : '';
    const lines = DomUtils.getElementsByTagName('line', file)
      .filter(({ attribs }) => (attribs.hits ?? attribs.ci) === '0')
      .map(({ attribs }) => Number(attribs.number ?? attribs.nr));
    return [file.attribs.filename ?? `${folder}/${file.attribs.name}`, lines];
  });
}

const istanbulSchema = z.record(
  z.string(),
  z.object({
    statementMap: z.record(z.string(), z.object({ start: z.object({ line: z.number() }) })),
    s: z.record(z.string(), z.number()),
  }),
);

const inIstanbul = (text: string): Uncovered =>
  Object.entries(istanbulSchema.catch({}).parse(parse(text))).map(([file, { statementMap, s }]) => [
    file,
    Object.entries(statementMap).flatMap(([id, { start }]) => (s[id] === 0 ? start.line : [])),
  ]);

export function readCoverageReport(text: string): Uncovered {
  const start = text.trimStart();
  if (start.startsWith('<')) return inXml(text);
  if (start.startsWith('{')) return inIstanbul(text);
  return start.startsWith('mode:') ? inGoProfile(text) : inLcov(text);
}

/** Such as `3-5, 9`. */
export function describeLines(lines: number[]): string {
  const all = new Set(lines);
  const sorted = [...all].toSorted((a, b) => a - b);
  const lasts = sorted.filter((line) => !all.has(line + 1));
  return sorted
    .filter((line) => !all.has(line - 1))
    .map((first, index) => (first === lasts[index] ? first : `${first}-${lasts[index]}`))
    .join(', ');
}
