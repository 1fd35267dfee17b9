import fs from 'node:fs/promises';
import path from 'node:path';
import { type Description, type Merge, filesWithMarkers } from '../../git/merge';
import { removeAll } from '../../system/files';
import type { Attempt } from '../attempt/context';
import { launch, shell, succeeded } from './launcher';
import { mergeManifest } from './merge-manifest';
import type { Workspace } from './workspace';

const NPM = 'npm install --package-lock-only --ignore-scripts --no-audit --no-fund';

/**
 * Each brings a lock file in line with its manifest, and keeps the versions that it already pins.
 */
const REGENERATORS: Record<string, string> = {
  'package-lock.json': NPM,
  'npm-shrinkwrap.json': NPM,
  'pnpm-lock.yaml': 'pnpm install --lockfile-only --no-frozen-lockfile --ignore-scripts',
  'yarn.lock':
    'if grep -q "^__metadata:" yarn.lock; then YARN_ENABLE_IMMUTABLE_INSTALLS=false yarn install --mode update-lockfile; else yarn install --ignore-scripts; fi',
  'uv.lock': 'uv lock',
  'poetry.lock': 'poetry lock --no-update || poetry lock',
  'go.sum': 'go mod tidy',
  'Cargo.lock': 'cargo update --workspace',
};

const isManifest = (file: string): boolean => path.posix.basename(file) === 'package.json';

async function mergeManifests(
  { repository }: Attempt,
  files: string[],
  parents: string[],
): Promise<Map<string, string | undefined>> {
  const versions = [await repository.git(['merge-base', ...parents]), ...parents];
  const merged = files.map(
    async (file) =>
      [
        file,
        mergeManifest(
          ...(await Promise.all(versions.map((commit) => repository.readFile(commit, file)))),
        ),
      ] as const,
  );
  return new Map(await Promise.all(merged));
}

/** Gives the files that it could regenerate. */
async function regenerate(
  attempt: Attempt,
  workspace: Workspace,
  commands: Map<string, string>,
  from: string,
): Promise<string[]> {
  const done: string[] = [];
  for (const [file, command] of commands) {
    if ((await attempt.repository.readFile(from, file)) === undefined) continue;
    await workspace.git(attempt.repository, [
      '--literal-pathspecs',
      'restore',
      `--source=${from}`,
      '--',
      file,
    ]);
    attempt.log.note(`Regenerating ${file}: ${command}`);
    if (
      succeeded(
        await launch(attempt, workspace, {
          ...shell(`cd "./$LOCK_FOLDER" || exit; ${command}`),
          env: { LOCK_FOLDER: path.posix.dirname(file) },
        }),
      )
    ) {
      done.push(file);
    }
  }
  return done;
}

/**
 * Settles, with no model, the conflicts of a merge that need no judgement: those in lock files,
 * which are regenerated from the side that has `landed`, and dependencies added side by side. The
 * rest stay as markers.
 */
export async function resolveConflicts(
  attempt: Attempt,
  merge: Merge,
  description: Description,
  landed: 'ours' | 'theirs' = 'ours',
): Promise<Merge> {
  const { job, machine, repository } = attempt;
  const regenerators = new Map(Object.entries({ ...REGENERATORS, ...job.settings.lock_files }));
  const commands = new Map(
    merge.conflicts
      .map((file) => [file, regenerators.get(path.posix.basename(file)) ?? ''] as const)
      .filter(([, command]) => command),
  );
  if (commands.size === 0 && !merge.conflicts.some(isManifest)) return merge;

  const parents = (
    await repository.git(['rev-parse', `${merge.commit}^1`, `${merge.commit}^2`])
  ).split('\n');
  const [ours = '', theirs = ''] = parents;
  const manifests = await mergeManifests(attempt, merge.conflicts.filter(isManifest), parents);
  return machine.workspaces.use(
    attempt,
    'merge',
    { base: merge.commit, head: merge.commit },
    async (workspace) => {
      const settled: string[] = [];
      for (const [file, text] of manifests) {
        if (text === undefined) continue;
        await removeAll(path.join(workspace.tree, file));
        await fs.writeFile(path.join(workspace.tree, file), text);
        settled.push(file);
      }
      // With markers in a manifest the package manager fails, and the lock file is left to the
      // coder too.
      settled.push(
        ...(await regenerate(attempt, workspace, commands, landed === 'ours' ? ours : theirs)),
      );
      if (settled.length === 0) return merge;
      await workspace.git(repository, ['--literal-pathspecs', 'add', '--force', '--', ...settled]);
      const commit = await repository.commit({
        tree: await workspace.git(repository, ['write-tree']),
        parents,
        ...description,
      });
      const marked = await filesWithMarkers(repository, ours, commit);
      return {
        commit,
        conflicts: merge.conflicts.filter(
          (file) => !settled.includes(file) || marked.includes(file),
        ),
      };
    },
  );
}
