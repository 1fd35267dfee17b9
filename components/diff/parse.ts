import parseDiff from 'parse-diff';

export interface DiffLine {
  kind: 'add' | 'del' | 'normal';
  text: string;
  before?: number;
  after?: number;
  /** The text of the line that this one replaces, or is replaced by. */
  counterpart?: string;
}

interface Hunk {
  /** What git found above it, such as the start of a function. */
  heading: string;
  before: { start: number; count: number };
  after: { start: number; count: number };
  lines: DiffLine[];
}

export interface DiffFile {
  name: string;
  renamedFrom?: string;
  change: 'added' | 'deleted' | 'renamed' | 'modified';
  /** The same wherever the file goes from the same content to the same content. */
  version: string;
  additions: number;
  deletions: number;
  hunks: Hunk[];
}

function toLine(change: parseDiff.Change): DiffLine {
  const text = change.content.slice(1);
  if (change.type === 'normal') {
    return { kind: 'normal', text, before: change.ln1, after: change.ln2 };
  }
  return change.type === 'add'
    ? { kind: 'add', text, after: change.ln }
    : { kind: 'del', text, before: change.ln };
}

export interface Pair {
  before?: DiffLine;
  after?: DiffLine;
}

/** Sets each run of removed lines beside the run of added lines that follows it. */
export function sideBySide(lines: DiffLine[]): Pair[] {
  const pairs: Pair[] = [];
  let firstUnmatched = 0;
  for (const line of lines) {
    if (line.kind === 'del') {
      pairs.push({ before: line });
      continue;
    }
    const removed = line.kind === 'add' ? pairs[firstUnmatched] : undefined;
    if (removed) {
      removed.after = line;
      firstUnmatched++;
    } else {
      pairs.push(line.kind === 'add' ? { after: line } : { before: line, after: line });
      firstUnmatched = pairs.length;
    }
  }
  return pairs;
}

function toHunk(chunk: parseDiff.Chunk): Hunk {
  const lines = chunk.changes.filter(({ content }) => !content.startsWith('\\')).map(toLine);
  for (const { before, after } of sideBySide(lines)) {
    if (!before || !after || before === after) continue;
    before.counterpart = after.text;
    after.counterpart = before.text;
  }
  return {
    heading: chunk.content.replace(/^@@.*?@@ ?/, ''),
    before: { start: chunk.oldStart, count: chunk.oldLines },
    after: { start: chunk.newStart, count: chunk.newLines },
    lines,
  };
}

function changeOf(file: parseDiff.File): DiffFile['change'] {
  if (file.new) return 'added';
  if (file.deleted) return 'deleted';
  return file.from === file.to ? 'modified' : 'renamed';
}

function toFile(file: parseDiff.File): DiffFile {
  const { from = '', to = '', additions, deletions, chunks, index = [] } = file;
  const change = changeOf(file);
  return {
    name: change === 'deleted' ? from : to,
    renamedFrom: change === 'renamed' ? from : undefined,
    change,
    version: index[0] ?? '',
    additions,
    deletions,
    hunks: chunks.map(toHunk),
  };
}

/** In the order of their paths, so that the files of a folder stand together. */
export const parsePatch = (patch: string): DiffFile[] =>
  parseDiff(patch)
    .map(toFile)
    .sort((a, b) => (a.name < b.name ? -1 : 1));
