import { type Manifest, parseManifest } from '../../text/package-manifest';
import { type Folder, type Toolchain, present } from './toolchain';

type Manager = 'npm' | 'pnpm' | 'yarn';

const SCRIPTS = {
  typecheck: ['typecheck', 'type-check', 'check-types', 'check:types'],
  lint: ['lint'],
  build: ['build'],
  test: ['test'],
};
const PORT_FLAG = /\b(?:vite|next|astro|nuxt|nuxi|ng serve)\b/;

const scriptIn = ({ scripts }: Manifest, names: string[]): string | undefined =>
  names.find((name) => scripts[name] && !scripts[name].includes('no test specified'));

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

/** One failing package must not keep the others from running. */
function inAllPackages(manager: Manager, script: string, isModernYarn: boolean): string {
  if (manager === 'pnpm') return `pnpm -r --no-bail run ${script}`;
  return isModernYarn
    ? `yarn workspaces foreach --all --topological run ${script}`
    : `npm run ${script} --workspaces --if-present`;
}

function testFiles(script: string, manager: Manager): string | undefined {
  const exec = { npm: 'npx', pnpm: 'pnpm exec', yarn: 'yarn' }[manager];
  if (/^vitest(?: run| --run)?$/.test(script)) return `${exec} vitest run`;
  if (/^jest(?: --\w+)*$/.test(script)) return `${exec} ${script} --runTestsByPath`;
  return /^(node(?: --[\w=/-]+)* --test(?: --[\w=/-]+)*)(?: [^-&|;][^ &|;]*)*$/.exec(script)?.[1];
}

export const node: Toolchain = async (folder) => {
  const { files, read } = folder;
  const manifest = files.has('package.json')
    ? parseManifest(await read('package.json'))
    : undefined;
  if (!manifest) return undefined;
  const manager = managerOf(folder, manifest);
  const isModernYarn =
    manager === 'yarn' &&
    (files.has('.yarnrc.yml') || /^yarn@(?!1\.)/.test(manifest.packageManager));
  const isWorkspace = files.has('pnpm-workspace.yaml') || manifest.workspaces !== undefined;
  const memberFiles = isWorkspace
    ? [...files].filter((file) => file.endsWith('/package.json')).slice(0, 200)
    : [];
  const members: Manifest[] = [];
  for (const file of memberFiles) members.push(...[parseManifest(await read(file)) ?? []].flat());

  const checks = Object.entries(SCRIPTS).map(([check, names]) => {
    const own = scriptIn(manifest, names);
    const shared = members.map((member) => scriptIn(member, names)).find(Boolean);
    return [
      check,
      own ? `${manager} run ${own}` : shared && inAllPackages(manager, shared, isModernYarn),
    ];
  });
  const serve = ['dev', 'start'].find((name) => PORT_FLAG.test(manifest.scripts[name] ?? ''));
  const needsInstall =
    isWorkspace ||
    Object.keys({ ...manifest.dependencies, ...manifest.devDependencies }).length > 0;
  return {
    setup: needsInstall ? install(folder, manager, isModernYarn) : undefined,
    checks: present(Object.fromEntries(checks)),
    preview: serve && `${manager} run ${serve}${manager === 'npm' ? ' --' : ''} --port $PORT`,
    test_files: manifest.scripts.pretest
      ? undefined
      : testFiles(manifest.scripts.test ?? '', manager),
    coversBelow: isWorkspace,
  };
};
