const PREFIX = 'harness/';

export const runBranch = (runId: string): string => PREFIX + runId;

/** Holds the run's head while its own branch cannot be moved, as when a person has committed there. */
export const runBranchCopy = (runId: string): string => `${runBranch(runId)}-latest`;

export const isRunBranch = (branch: string): boolean => branch.startsWith(PREFIX);
