import { parse } from 'jsonc-parser';
import { z } from 'zod';
import { linesFrom } from './formats';

const rangeSchema = z.object({ startOffset: z.int(), endOffset: z.int(), count: z.int() });
const scriptSchema = z.object({
  url: z.string(),
  functions: z.array(z.object({ ranges: z.array(rangeSchema) })),
});
export type Script = z.infer<typeof scriptSchema>;

/** The lengths of the line ending that is dropped when a file is read from git. */
const LAST_LINE_ENDINGS = [0, 1, 2];

/** What one Node process wrote under `NODE_V8_COVERAGE`. */
export const scriptsIn = (text: string): Script[] =>
  z.object({ result: z.array(scriptSchema) }).safeParse(parse(text)).data?.result ?? [];

/**
 * The lines of a file on which something ran in no process. A script that was compiled first has
 * other offsets, so nothing is said of it.
 */
export function unrunLines(source: string, scripts: Script[]): number[] | undefined {
  const lineAt = (offset: number): number => source.slice(0, offset).split('\n').length;
  const unrun = scripts
    .map(({ functions }) => functions.flatMap(({ ranges }) => ranges))
    .filter(([whole]) => LAST_LINE_ENDINGS.includes((whole?.endOffset ?? -1) - source.length))
    .map((ranges) => ranges.filter(({ count }) => count === 0))
    .map((ranges) =>
      ranges.flatMap((range) => linesFrom(lineAt(range.startOffset), lineAt(range.endOffset - 1))),
    )
    .map((lines) => new Set(lines));
  return unrun.length > 0 ? [...unrun.reduce((all, lines) => all.intersection(lines))] : undefined;
}
