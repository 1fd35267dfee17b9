/** A line that starts with a path, as in a list, a table or a block of files. */
const LISTED_PATH =
  /^[ \t|]*(?:[-*+] +|\d+\. +)?(?:`([^\s`]*[./][^\s`]+)`|((?:[\w.@()[\]*-]+\/)+[\w.*-]*[\w*])(?![\w/]))/gm;

const listedIn = (text: string): Set<string> =>
  new Set([...text.matchAll(LISTED_PATH)].map(([, quoted, bare]) => quoted ?? bare ?? ''));

/**
 * The files that a design allows, once a person has changed its text: with those newly listed, and
 * without those struck out.
 */
export function scopeAfterEdit(files: string[], before: string, after: string): string[] {
  const was = listedIn(before);
  const now = listedIn(after);
  const kept = files.filter((file) => after.includes(file) || !was.has(file));
  return [...new Set([...kept, ...[...now].filter((file) => !was.has(file))])];
}
