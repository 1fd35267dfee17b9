import { execa } from 'execa';
import { withoutUrlCredentials } from '../text/url-credentials';
import { signInVariables } from './url-sign-in';

export interface GitOptions {
  cwd?: string;
  env?: Record<string, string>;
  input?: string | Uint8Array;
}

export interface GitResult {
  code: number | undefined;
  stdout: string;
  stderr: string;
}

/** Set when the harness is itself started from a git hook; they would redirect every command. */
const INHERITED = {
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_PREFIX: undefined,
};

/** Copies what is asked for and nothing else. */
export const FETCH = [
  'fetch',
  '--quiet',
  '--no-tags',
  '--no-write-fetch-head',
  '--no-recurse-submodules',
];

export type Transfer = { kind: 'done' } | { kind: 'refused'; reason: string };

export const asTransfer = ({ code, stderr }: GitResult): Transfer =>
  code === 0 ? { kind: 'done' } : { kind: 'refused', reason: stderr.trim() };

/**
 * A git that was killed has given no answer, and must not be taken for one that said no. So it is
 * asked again.
 */
export async function tryGit(
  args: string[],
  { cwd, env, input }: GitOptions = {},
  triesLeft = 3,
): Promise<GitResult> {
  const signIn = await signInVariables([...args, ...Object.values(env ?? {})]);
  const result = await execa('git', args, {
    // The folder that the process started in may have been removed.
    cwd: cwd ?? '/',
    ...(input === undefined ? { stdin: 'ignore' } : { input }),
    env: { ...INHERITED, GIT_TERMINAL_PROMPT: '0', LC_ALL: 'C', ...signIn, ...env },
    reject: false,
    maxBuffer: 500_000_000,
    timeout: 1_800_000,
  });
  if (result.signal === 'SIGKILL' && triesLeft > 1) {
    return tryGit(args, { cwd, env, input }, triesLeft - 1);
  }
  return {
    code: result.exitCode,
    stdout: signIn.GIT_CONFIG_PARAMETERS ? withoutUrlCredentials(result.stdout) : result.stdout,
    stderr: withoutUrlCredentials(
      result.stderr || (result.exitCode === undefined ? (result.shortMessage ?? '') : ''),
    ),
  };
}

export async function git(args: string[], options?: GitOptions): Promise<string> {
  const { code, stdout, stderr } = await tryGit(args, options);
  if (code !== 0) throw new Error(`git ${args[0]} failed: ${stderr}`);
  return stdout;
}

export const splitNul = (output: string): string[] => output.split('\0').filter(Boolean);
