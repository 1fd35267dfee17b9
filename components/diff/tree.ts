export interface TreeRow {
  /** A folder's ends with a slash. */
  path: string;
  label: string;
  depth: number;
}

function rowsBelow(folder: string, paths: string[], depth: number): TreeRow[] {
  const entries = Map.groupBy(paths, (path) => /^[^/]*\/?/.exec(path.slice(folder.length))?.[0]);
  return [...entries].flatMap(([name = '', within]) => {
    const path = folder + name;
    if (!name.endsWith('/')) return { path, label: name, depth };
    const below = rowsBelow(path, within, depth + 1);
    const [first, ...others] = below;
    const holdsOneFolder =
      first?.path.endsWith('/') && others.every((row) => row.depth > depth + 1);
    if (!first || !holdsOneFolder) return [{ path, label: name.slice(0, -1), depth }, ...below];
    const joined = { path: first.path, label: name + first.label, depth };
    return [joined, ...others.map((row) => ({ ...row, depth: row.depth - 1 }))];
  });
}

/** Files under their folders. A folder that holds only another shares a row with it. */
export const treeOf = (paths: string[]): TreeRow[] => rowsBelow('', paths, 0);
