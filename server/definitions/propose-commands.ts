import { hasChecks } from '../model/run/baseline';
import type { Config } from '../model/settings/settings';
import { inFolder, testFilesIn } from '../text/shell/in-folder';
import { joinCommands } from '../text/shell/join';
import { cargo, go, gradle, maven } from './toolchains/compiled';
import { node } from './toolchains/node';
import { python } from './toolchains/python';
import type { Folder, Proposal, Toolchain } from './toolchains/toolchain';

export interface Tree {
  /** Every path in the repository. */
  files: string[];
  read: (file: string) => Promise<string | undefined>;
}

type Found = Proposal & { prefix: string; toolchain: Toolchain };

const NOT_A_PROJECT =
  /^(?:readme|licen[sc]e|agents\.md|claude\.md|prd\b|\.git|\.harness$|\.claude$|\.editorconfig$|docs$)/i;

export const isBlank = (names: string[]): boolean =>
  names.every((name) => NOT_A_PROJECT.test(name));

const TOOLCHAINS = [node, python, go, cargo, maven, gradle];
/** Up to three folders deep, with names that need no quoting. */
const MANIFEST =
  /^((?:[\p{L}\p{N}_@][\p{L}\p{N}_@.-]*\/){0,3})(?:package\.json|pyproject\.toml|setup\.py|pytest\.ini|requirements\.txt|go\.mod|Cargo\.toml|pom\.xml|(?:build|settings)\.gradle(?:\.kts)?)$/u;
const NOT_THE_PRODUCT =
  /(?:^|\/)(?:node_modules|vendor|third_party|examples?|samples?|templates?|docs?|tests?|e2e|fixtures|__fixtures__|testdata|benchmarks?|android|ios)\//;
const MAX_FOLDERS = 40;

export const isManifest = (name: string): boolean => MANIFEST.test(name);

/** `top` is where the project starts: a folder above it matters only as a workspace that it is in. */
function folderAt(tree: Tree, prefix: string, top = prefix): Folder {
  const isAtTheTop = prefix !== '' && prefix === top;
  return {
    files: new Set(
      tree.files.flatMap((file) => (file.startsWith(prefix) ? [file.slice(prefix.length)] : [])),
    ),
    read: async (file) => (await tree.read(prefix + file)) ?? '',
    above: isAtTheTop ? folderAt(tree, prefix.replace(/[^/]+\/$/, '')) : undefined,
  };
}

async function findProjects(tree: Tree, top: string): Promise<Found[]> {
  const below = [...folderAt(tree, top).files].flatMap((file) =>
    NOT_THE_PRODUCT.test(file) ? [] : (MANIFEST.exec(file)?.[1] ?? []),
  );
  const found: Found[] = [];
  for (const prefix of [...new Set(['', ...below])]
    .sort((a, b) => a.split('/').length - b.split('/').length)
    .slice(0, MAX_FOLDERS)
    .map((each) => top + each)) {
    const folder = folderAt(tree, prefix, top);
    for (const toolchain of TOOLCHAINS) {
      if (
        found.some(
          (above) =>
            above.toolchain === toolchain && above.coversBelow && prefix.startsWith(above.prefix),
        )
      ) {
        continue;
      }
      const proposal = await toolchain(folder);
      if (proposal && (hasChecks(proposal) || prefix === top)) {
        found.push({ ...proposal, prefix, toolchain });
      }
    }
  }
  return found;
}

const within = ({ prefix }: Found, command: string): string =>
  inFolder(prefix.slice(0, -1), command);

function together(
  projects: Found[],
  commandOf: (project: Found) => string | undefined,
): string | undefined {
  const commands = projects.flatMap((project) =>
    [commandOf(project) ?? []].flat().map((command) => within(project, command)),
  );
  return joinCommands(commands);
}

function testFiles([project, another]: Found[]): string | undefined {
  if (!project?.test_files || another) return undefined;
  return testFilesIn(project.prefix.slice(0, -1), project.test_files);
}

/**
 * The commands that a repository's own files suggest. They are tried on the base branch, and a
 * person sees them at the plan gate.
 */
export async function proposeCommands(tree: Tree, folder = ''): Promise<Config> {
  const projects = await findProjects(tree, folder && `${folder}/`);
  if (projects.length === 0) return {};
  const checks = ['typecheck', 'lint', 'build', 'test']
    .map((name) => [name, together(projects, (project) => project.checks?.[name])])
    .filter(([, command]) => command);
  return {
    setup: together(projects, ({ setup }) => setup),
    checks: Object.fromEntries(checks),
    preview: together(
      projects.filter(({ preview }) => preview).slice(0, 1),
      ({ preview }) => preview,
    ),
    test_files: testFiles(projects.filter((project) => project.checks?.test)),
  };
}
