import fs from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { ifMissing, isWithin, namesIn, removeAll } from '../../system/files';
import { oneAtATime } from '../../system/one-at-a-time';
import type { Attempt } from '../attempt/context';
import type { Workspace } from './workspace';

/** These leave their work in `node_modules`, in a form that can be moved. pnpm links it anyway. */
const MOVABLE_INSTALL =
  /^(?:cd [\w./'-]+ && )?(?:npm (?:ci|install)|yarn(?: install)?)(?: --[\w=-]+)*$/;
/** Their install scripts put a browser in the cache of the workspace's kind. */
const INSTALLS_ELSEWHERE = [
  'puppeteer',
  'cypress',
  '@playwright/browser-chromium',
  'playwright-chromium',
];
const INSTALLS_KEPT = 2;
const LIST = 'folders.json';

async function copyFolders(folders: string[], from: string, to: string): Promise<void> {
  for (const folder of folders) {
    const target = path.join(to, folder.replace(/\/$/, ''));
    await fs.mkdir(path.dirname(target), { recursive: true });
    // The checkout may hold links, and this copy is made outside the sandbox.
    const parent = await fs.realpath(path.dirname(target));
    if (!isWithin(await fs.realpath(to), parent)) throw new Error(`${folder} leads elsewhere`);
    await execa('cp', ['-a', path.join(from, folder.replace(/\/$/, '')), target]);
  }
}

async function isMovable(tree: string, folders: string[]): Promise<boolean> {
  const places = folders.flatMap((folder) =>
    INSTALLS_ELSEWHERE.map((name) => path.join(tree, folder, name)),
  );
  const found = await Promise.all(places.map((place) => fs.lstat(place).catch(ifMissing)));
  const areModules = folders.every((folder) => /(?:^|\/)node_modules\/$/.test(folder));
  return folders.length > 0 && areModules && !found.some(Boolean);
}

async function keepNewest(store: string): Promise<void> {
  const aged = await Array.fromAsync(await namesIn(store), async (name) => ({
    folder: path.join(store, name),
    at: (await fs.stat(path.join(store, name))).mtimeMs,
  }));
  for (const { folder } of aged.sort((a, b) => b.at - a.at).slice(INSTALLS_KEPT)) {
    await removeAll(path.join(folder, LIST));
    await removeAll(folder);
  }
}

/** The list is written last, so that half a copy never counts. */
async function save({ repository }: Attempt, workspace: Workspace, saved: string): Promise<void> {
  const folders = await workspace.untracked(repository);
  if (!(await isMovable(workspace.tree, folders))) return;
  await removeAll(saved);
  await copyFolders(folders, workspace.tree, saved);
  await fs.writeFile(path.join(saved, LIST), JSON.stringify(folders));
  await keepNewest(path.dirname(saved));
}

async function restore(attempt: Attempt, workspace: Workspace, saved: string): Promise<boolean> {
  const list = await fs.readFile(path.join(saved, LIST), 'utf8').catch(ifMissing);
  if (!list) return false;
  attempt.log.note('An earlier install from the same lock file is copied in.');
  await copyFolders(JSON.parse(list) as string[], saved, workspace.tree);
  return true;
}

/**
 * Does `install`, which gives its output if it fails, or copies what it left for the same `key`. Only
 * a check's workspace, where no agent has been, is ever copied from.
 */
export async function installOnce(
  attempt: Attempt,
  workspace: Workspace,
  { command, key }: { command: string; key: string },
  install: () => Promise<string | undefined>,
): Promise<string | undefined> {
  if (!MOVABLE_INSTALL.test(command)) return install();
  const { job, machine, repository } = attempt;
  const store = path.join(machine.home.caches, `${job.projectId}-installs`);
  // Native modules are built for one version of Node.
  const saved = path.join(store, `${key}-${process.versions.modules}`);
  const restored = (): Promise<boolean> =>
    restore(attempt, workspace, saved).catch(async () => {
      await workspace.clean(repository);
      return false;
    });

  // One that is being made is waited for.
  await oneAtATime(saved, async () => undefined);
  if (await restored()) return undefined;
  if (!path.dirname(workspace.folder).endsWith('-check')) return install();
  return oneAtATime(saved, async () => {
    if (await restored()) return undefined;
    const failure = await install();
    // Without room for a copy, the next workspace installs for itself.
    if (failure === undefined) await save(attempt, workspace, saved).catch(() => removeAll(saved));
    return failure;
  });
}
