export type Attributes = Partial<Record<string, string>>;

/** Runs git somewhere, and gives what it printed. */
export type Git = (args: string[], input?: string, env?: Record<string, string>) => Promise<string>;

export const nulList = (entries: string[]): string => entries.map((entry) => `${entry}\0`).join('');

/** The attributes that are set on each of these files. A file with none is left out. */
export async function attributesOf(git: Git, files: string[]): Promise<Map<string, Attributes>> {
  const found = new Map<string, Attributes>();
  if (files.length === 0) return found;
  const fields = (await git(['check-attr', '--all', '-z', '--stdin'], nulList(files))).split('\0');
  for (let at = 0; at + 2 < fields.length; at += 3) {
    const [file = '', name = '', value] = fields.slice(at, at + 3);
    if (value !== 'unset') found.getOrInsert(file, {})[name] = value;
  }
  return found;
}
