import { type Manifest, parseManifest } from '../../text/package-manifest';
import { inFolder } from '../../text/shell/in-folder';
import { watcherIn, withoutWatching } from '../../text/watch-mode';
import { type Folder, type Toolchain, present } from './toolchain';

type Manager = 'npm' | 'pnpm' | 'yarn';

const SCRIPTS = {
  typecheck: ['typecheck', 'type-check', 'check-types', 'check:types', 'test:types', 'types'],
  lint: ['lint'],
  build: ['build'],
  test: ['test', 'test:unit'],
};
const RUNS_ONCE = ['ci', 'run', 'once'];
const EXEC = { npm: 'npx', pnpm: 'pnpm exec', yarn: 'yarn' };
/** As the last command of a script, which is the one that gets the arguments. */
const TAKES_PORT_FLAG =
  /(?:^|&&|;)\s*(?:cross-env\s+)?(?:\w+=\S+\s+)*(?:vite(?! build)|next(?! start| build)|astro|nuxt|nuxi|ng serve|react-router dev|remix vite:dev|webpack serve|webpack-dev-server|vue-cli-service serve|parcel|gatsby develop|docusaurus start|vitepress dev|rsbuild)(?:\s[^&|;]*)?$/;
const READS_PORT = /\b(?:react-scripts|craco) start\b/;
const NOT_THE_APP = /(?:^|\/)(?:examples?|templates?|\w*fixtures\w*|tests?|e2e)\//;

const scriptIn = ({ scripts }: Manifest, names: string[]): string | undefined =>
  names.find((name) => scripts[name] && !scripts[name].includes('no test specified'));

/** The command for a script, or for a form of it that exits if the script itself watches. */
function runOnce({ scripts }: Manifest, manager: Manager, name: string): string | undefined {
  const exits = (each: string): boolean =>
    Boolean(scripts[each] && !watcherIn(scripts[each], scripts));
  const script = [name, ...RUNS_ONCE.map((suffix) => `${name}:${suffix}`)].find(exits);
  if (script) return `${manager} run ${script}`;
  const once = withoutWatching(scripts[name] ?? '');
  if (!once || watcherIn(once, scripts)) return undefined;
  return once.startsWith('node ') ? once : `${EXEC[manager]} ${once}`;
}

function previewOf({ scripts }: Manifest, manager: Manager): string | undefined {
  for (const name of ['dev', 'start', 'serve']) {
    const script = scripts[name] ?? '';
    const run = `${manager} run ${name}`;
    if (TAKES_PORT_FLAG.test(script)) return `${run}${manager === 'npm' ? ' --' : ''} --port $PORT`;
    if (READS_PORT.test(script)) return `BROWSER=none ${run}`;
  }
  return undefined;
}

const manifestOf = async ({ files, read }: Folder): Promise<Manifest | undefined> =>
  files.has('package.json') ? parseManifest(await read('package.json')) : undefined;

const isWorkspace = ({ files }: Folder, manifest: Manifest): boolean =>
  files.has('pnpm-workspace.yaml') || manifest.workspaces !== undefined;

/** The workspace that a folder with no lock file of its own is installed from. */
async function workspaceAround({
  files,
  above,
}: Folder): Promise<{ folder: Folder; manifest: Manifest } | undefined> {
  if (
    !above ||
    ['package-lock.json', 'pnpm-lock.yaml', 'yarn.lock'].some((file) => files.has(file))
  ) {
    return undefined;
  }
  const manifest = await manifestOf(above);
  return manifest && isWorkspace(above, manifest)
    ? { folder: above, manifest }
    : workspaceAround(above);
}

async function membersOf({ files, read }: Folder): Promise<Map<string, Manifest>> {
  const members = new Map<string, Manifest>();
  for (const file of [...files].filter((each) => each.endsWith('/package.json')).slice(0, 200)) {
    const manifest = parseManifest(await read(file));
    if (manifest) members.set(file.slice(0, -'/package.json'.length), manifest);
  }
  return members;
}

function managerOf({ files }: Folder, { packageManager }: Manifest): Manager {
  const named = /^(npm|pnpm|yarn)@/.exec(packageManager)?.[1] as Manager | undefined;
  if (named) return named;
  if (files.has('pnpm-lock.yaml') || files.has('pnpm-workspace.yaml')) return 'pnpm';
  return files.has('yarn.lock') ? 'yarn' : 'npm';
}

function install({ files }: Folder, manager: Manager, isModernYarn: boolean): string {
  if (manager === 'npm') {
    return files.has('package-lock.json') || files.has('npm-shrinkwrap.json')
      ? 'npm ci'
      : 'npm install';
  }
  if (!files.has(manager === 'pnpm' ? 'pnpm-lock.yaml' : 'yarn.lock')) return `${manager} install`;
  return `${manager} install ${isModernYarn ? '--immutable' : '--frozen-lockfile'}`;
}

/**
 * From version 11, pnpm fails on a dependency's build script that the project has not ruled on. A
 * project that names no version and has no such ruling was written for one that does not.
 */
async function pnpmLeniency({ read }: Folder): Promise<string> {
  const settings = (await read('package.json')) + (await read('pnpm-workspace.yaml'));
  return /"packageManager"|allowBuilds/.test(settings) ? '' : ' --config.strict-dep-builds=false';
}

/** The pnpm that wrote a lock file which today's cannot read, in a project that names no version. */
async function olderPnpm(
  { files, read }: Folder,
  { packageManager }: Manifest,
): Promise<string | undefined> {
  if (packageManager || !files.has('pnpm-lock.yaml')) return undefined;
  const version = /^lockfileVersion: '?([56])\./.exec(await read('pnpm-lock.yaml'))?.[1];
  return version && `npx --yes pnpm@${Number(version) + 2}`;
}

/** One failing package must not keep the others from running. */
function inAllPackages(manager: Manager, script: string, isModernYarn: boolean): string {
  if (manager === 'pnpm') return `pnpm -r --no-bail run ${script}`;
  return isModernYarn
    ? `yarn workspaces foreach --all --topological run ${script}`
    : `npm run ${script} --workspaces --if-present`;
}

function testFiles(script: string, manager: Manager): string | undefined {
  const exec = EXEC[manager];
  if (/^vitest(?: run| --run)?$/.test(script)) return `${exec} vitest run`;
  if (/^jest(?: --\w+)*$/.test(script)) return `${exec} ${script} --runTestsByPath`;
  return /^(node(?: --[\w=/-]+)* --test(?: --[\w=/-]+)*)(?: [^-&|;][^ &|;]*)*$/.exec(script)?.[1];
}

export const node: Toolchain = async (folder) => {
  const manifest = await manifestOf(folder);
  if (!manifest) return undefined;
  const around = await workspaceAround(folder);
  const root = around ?? { folder, manifest };
  const manager = managerOf(root.folder, root.manifest);
  const isModernYarn =
    manager === 'yarn' &&
    (root.folder.files.has('.yarnrc.yml') || /^yarn@(?!1\.)/.test(root.manifest.packageManager));
  const older = manager === 'pnpm' ? await olderPnpm(root.folder, root.manifest) : undefined;
  const inItsVersion = (command: string): string =>
    older ? command.replace('pnpm', older) : command;
  // Today's pnpm would install again before it runs a script.
  const caller = older ? 'npm' : manager;
  const coversBelow = isWorkspace(folder, manifest);
  const members = coversBelow ? await membersOf(folder) : new Map<string, Manifest>();

  const checks = Object.entries(SCRIPTS).map(([check, names]) => {
    const own = scriptIn(manifest, names);
    if (own) return [check, runOnce(manifest, caller, own)];
    const shared = members
      .values()
      .map((member) => scriptIn(member, names))
      .find(Boolean);
    return [check, shared && inItsVersion(inAllPackages(manager, shared, isModernYarn))];
  });
  const previews = [['', manifest] as const, ...members].flatMap(([at, each]) => {
    const command = NOT_THE_APP.test(`${at}/`) ? undefined : previewOf(each, caller);
    return command ? [inFolder(at, command)] : [];
  });
  const needsInstall =
    around ||
    coversBelow ||
    Object.keys({ ...manifest.dependencies, ...manifest.devDependencies }).length > 0;
  const withRoot = around && manager === 'npm' ? ' --include-workspace-root' : '';
  const leniency = manager === 'pnpm' && !older ? await pnpmLeniency(root.folder) : '';
  const test = manifest.scripts.test ?? '';
  return {
    setup: needsInstall
      ? inItsVersion(install(root.folder, manager, isModernYarn)) + withRoot + leniency
      : undefined,
    checks: present(Object.fromEntries(checks)),
    preview: previews[0],
    test_files: manifest.scripts.pretest
      ? undefined
      : testFiles((watcherIn(test) ? withoutWatching(test) : test) ?? '', caller),
    coversBelow,
  };
};
