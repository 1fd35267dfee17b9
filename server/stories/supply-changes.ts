import { parseManifest } from '../text/package-manifest';

const MANIFEST =
  /(?:^|\/)(?:package\.json|requirements[\w.-]*\.txt|pyproject\.toml|Pipfile|go\.mod|Cargo\.toml|pom\.xml|build\.gradle(?:\.kts)?|Gemfile|composer\.json|[^/]+\.csproj)$/;
const MIGRATION = /(?:^|\/)(?:migrations?|migrate|alembic\/versions|drizzle)\//i;
const LINES_SHOWN = 10;

export const isManifest = (file: string): boolean => MANIFEST.test(file);
export const isMigration = (file: string): boolean => MIGRATION.test(file);

function packagesIn(text: string | undefined): Record<string, string> {
  const manifest = parseManifest(text);
  return { ...manifest?.devDependencies, ...manifest?.dependencies };
}

const linesIn = (text = ''): string[] => text.split('\n').map((line) => line.trim());

/** The packages that a `package.json` gained. For any other manifest, the lines that it gained. */
export function addedTo(file: string, before?: string, after?: string): string[] {
  if (file.endsWith('package.json')) {
    const known = packagesIn(before);
    return Object.entries(packagesIn(after))
      .filter(([name]) => !Object.hasOwn(known, name))
      .map(([name, version]) => `${name} ${version}`);
  }
  const known = new Set(linesIn(before));
  const added = linesIn(after).filter((line) => /\w/.test(line) && !known.has(line));
  return added.length > LINES_SHOWN ? [...added.slice(0, LINES_SHOWN), '…'] : added;
}
