/** The user's own git settings that bear on what is committed. */
export interface UserGit {
  /** Ignore rules that are in no commit: the global ones, and `.git/info/exclude`. */
  ignored: string[];
  /** Where the repository is hosted, with no credentials. Some linters and builds ask git for it. */
  remote?: string;
  /** The folder on the server whose git settings say whether, and how, commits are signed. */
  signsIn?: string;
  lfs?: boolean;
  /** The other filters that are set up, and the folder on the server where they run. */
  filters?: { names: string[]; cwd: string };
}
