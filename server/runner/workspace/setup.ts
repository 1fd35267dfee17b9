import { hash } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import type { Job } from '../../model/protocol/job';
import type { Outcome } from '../../model/run/outcome';
import { say } from '../../text/message';
import type { Attempt } from '../attempt/context';
import { installOnce } from './installs';
import { describeExit, launch, shell, succeeded } from './launcher';
import type { Workspace } from './workspace';

const MANIFESTS = [
  ...[
    'package.json',
    'package-lock.json',
    'npm-shrinkwrap.json',
    'pnpm-lock.yaml',
    'pnpm-workspace.yaml',
    'yarn.lock',
    'bun.lock*',
    '.npmrc',
    '*.prisma',
  ],
  ...[
    'pyproject.toml',
    'setup.py',
    'setup.cfg',
    'requirements*.txt',
    'uv.lock',
    'poetry.lock',
    'Pipfile*',
  ],
  ...[
    'go.mod',
    'go.sum',
    'Cargo.toml',
    'Cargo.lock',
    'pom.xml',
    '*.gradle',
    '*.gradle.kts',
    'Gemfile*',
    'composer.*',
  ],
];

/**
 * In a repository that began empty, there is nothing to set up or check until the first story's
 * commit.
 */
export const isUnscaffolded = ({ origin }: Job, commit: string): boolean =>
  origin.blank && commit === origin.startCommit;

/**
 * Changes when the command does, or a manifest, or a file that the command or `setup_inputs` names.
 */
async function setupKey(
  { job, repository }: Attempt,
  workspace: Workspace,
  command: string,
): Promise<string> {
  const named = (command.match(/[\w./-]*\w\.\w+/g) ?? []).filter(
    (word) => !word.startsWith('/') && !word.includes('..'),
  );
  const globs = [...MANIFESTS.map((name) => `**/${name}`), ...job.settings.setup_inputs, ...named];
  return hash(
    'sha1',
    command +
      (await workspace.git(repository, [
        'ls-files',
        '--stage',
        '--',
        ...globs.map((glob) => `:(glob)${glob}`),
      ])),
  );
}

/** Some tools refuse to start without the file, although its values are in the environment. */
async function standInForEnvFile(
  { job, repository }: Attempt,
  workspace: Workspace,
): Promise<void> {
  if (
    job.variables.length === 0 ||
    !(await workspace.git(repository, ['check-ignore', '.env']).catch(() => ''))
  ) {
    return;
  }
  await fs
    .writeFile(
      path.join(workspace.tree, '.env'),
      "# The project's variables are in the environment.\n",
      { flag: 'wx' },
    )
    .catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'EEXIST') throw error;
    });
}

/**
 * Runs `setup` unless this workspace has had it on the same inputs. Returns its output if it fails.
 */
export async function ensureSetup(
  attempt: Attempt,
  workspace: Workspace,
  commit: string,
): Promise<string | undefined> {
  const failure = await runSetup(attempt, workspace, commit);
  await standInForEnvFile(attempt, workspace);
  return failure;
}

export const setupFailure = (output: string): Outcome => ({
  kind: 'failed',
  outputs: {},
  detail: output,
  reason: say('The setup command failed.', 'setup 命令失败。'),
});

async function runSetup(
  attempt: Attempt,
  workspace: Workspace,
  commit: string,
): Promise<string | undefined> {
  const { job, repository, log } = attempt;
  const command = job.settings.setup;
  if (!command || isUnscaffolded(job, commit)) return undefined;
  const key = await setupKey(attempt, workspace, command);
  if (workspace.state.setup?.key === key) return undefined;

  await workspace.remember({ setup: undefined });
  await workspace.clean(repository);
  const failure = await installOnce(attempt, workspace, { command, key }, async () => {
    log.note(`setup: ${command}`);
    const exit = await launch(attempt, workspace, shell(command));
    await workspace.restoreTracked(repository, commit);
    return succeeded(exit) ? undefined : describeExit(exit);
  });
  if (failure !== undefined) {
    await workspace.clean(repository);
    return failure;
  }
  await workspace.remember({ setup: { key, kept: await workspace.untracked(repository) } });
  return undefined;
}
