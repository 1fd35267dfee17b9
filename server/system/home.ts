import path from 'node:path';
import envPaths from 'env-paths';

/** The data folder and what is in it. */
export function homeAt(root: string) {
  return {
    root,
    database: path.join(root, 'harness.db'),
    /** Is there once the rows are in PostgreSQL. */
    postgresMark: path.join(root, 'uses-postgresql'),
    serverLock: path.join(root, 'server.lock'),
    /** Where the running server is, and the owner's token for it. */
    serverFile: path.join(root, 'server.json'),
    secret: path.join(root, 'secret'),
    blobs: path.join(root, 'artifacts'),
    logs: path.join(root, 'logs'),
    repositories: path.join(root, 'repositories'),
    /** Checkouts of projects that were created empty, with no folder given. */
    projects: path.join(root, 'projects'),
    /** Where git hooks leave a note of each commit. */
    commits: path.join(root, 'commits'),
    runner: path.join(root, 'runner'),
    workspaces: path.join(root, 'runner', 'workspaces'),
    caches: path.join(root, 'runner', 'caches'),
    clones: path.join(root, 'runner', 'clones'),
    conversations: path.join(root, 'runner', 'conversations'),
    backups: path.join(root, 'backups'),
    /** The sealed API key or subscription token. */
    signIn: path.join(root, 'sign-in'),
  };
}
export type Home = ReturnType<typeof homeAt>;

export const findHome = (): Home =>
  homeAt(path.resolve(process.env.HARNESS_HOME || envPaths('story-harness', { suffix: '' }).data));
