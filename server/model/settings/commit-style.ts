/** What a repository's commitlint asks of a subject, beyond the conventional rules. */
export interface CommitStyle {
  longestSubject?: number;
  lowerCase?: boolean;
  needsScope?: boolean;
  scopes?: string[];
  types?: string[];
}
