import parseDiff from 'parse-diff';

export interface DiffLine {
  kind: 'hunk' | 'add' | 'del' | 'normal';
  text: string;
  before?: number;
  after?: number;
}

export interface DiffFile {
  name: string;
  renamedFrom?: string;
  additions: number;
  deletions: number;
  lines: DiffLine[];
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

const isLine = ({ content }: parseDiff.Change): boolean => !content.startsWith('\\');

export const parsePatch = (patch: string): DiffFile[] =>
  parseDiff(patch).map(({ from = '', to = '', additions, deletions, chunks, ...file }) => ({
    name: file.deleted ? from : to,
    renamedFrom: !file.new && !file.deleted && from !== to ? from : undefined,
    additions,
    deletions,
    lines: chunks.flatMap((chunk): DiffLine[] => [
      { kind: 'hunk', text: chunk.content },
      ...chunk.changes.filter(isLine).map(toLine),
    ]),
  }));
