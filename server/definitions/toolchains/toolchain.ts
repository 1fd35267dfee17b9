import type { Commands } from '../../model/settings/settings';

/** One folder of a repository. Paths are relative to it. */
export interface Folder {
  files: ReadonlySet<string>;
  read: (file: string) => Promise<string>;
  /** For a project that is one folder of its repository: the folder around it. */
  above?: Folder;
}

export interface Proposal extends Commands {
  test_files?: string;
  /** Its commands also cover the projects of its kind below it, as a workspace's do. */
  coversBelow?: boolean;
}

/** Gives nothing for a folder that is not of its kind. */
export type Toolchain = (folder: Folder) => Promise<Proposal | undefined>;

/** Leaves out what is false, so that a table can hold conditions. */
export const present = (
  checks: Record<string, string | false | undefined>,
): Record<string, string> =>
  Object.fromEntries(
    Object.entries(checks).filter((entry): entry is [string, string] => Boolean(entry[1])),
  );
