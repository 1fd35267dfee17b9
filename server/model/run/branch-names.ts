const USUAL_BRANCH = 'harness/{id}';
const LONGEST_TITLE = 40;

const asSlug = (title: string): string =>
  [...title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')]
    .slice(0, LONGEST_TITLE)
    .join('')
    .replace(/^-|-$/g, '') || 'run';

export const runBranch = (id: string, title: string, template = USUAL_BRANCH): string =>
  template.replaceAll('{id}', id).replaceAll('{title}', asSlug(title));

/** Holds the run's head while its own branch cannot be moved, as when a person has committed there. */
export const runBranchCopy = (runId: string): string => `harness/${runId}-latest`;

/** Whatever its template, a run's branch has the run's id in its name. */
export const runIdIn = (branch: string): string | undefined =>
  /(?<=^|[/_-])[0-9a-f]{12}(?=$|[/_-])/.exec(branch)?.[0];

export const isRunBranch = (branch: string): boolean => runIdIn(branch) !== undefined;
