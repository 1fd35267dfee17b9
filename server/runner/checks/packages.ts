import path from 'node:path';
import { splitNul } from '../../git/git';
import type { Repository } from '../../git/repository';
import { parseManifest, usesPackage } from '../../text/package-manifest';
import type { Package } from './ask-for-reports';

/** The packages of a commit that have scripts, if these commands may call any. */
export async function packagesFor(
  repository: Repository,
  commit: string,
  commands: string[],
): Promise<Package[]> {
  if (!commands.some((command) => /\b(?:npm|pnpm|yarn|jest)\b/.test(command))) return [];
  const { stdout } = await repository.tryGit([
    'grep',
    '-lz',
    '-F',
    '"scripts"',
    commit,
    '--',
    ':(glob)**/package.json',
    ':(exclude,glob)**/node_modules/**',
  ]);
  const packages: Package[] = [];
  for (const file of splitNul(stdout).map((name) => name.slice(commit.length + 1))) {
    const manifest = parseManifest(await repository.readFile(commit, file));
    if (manifest) {
      packages.push({
        folder: path.posix.dirname(file),
        scripts: manifest.scripts,
        hasJestJunit: usesPackage(manifest, 'jest-junit'),
      });
    }
  }
  return packages;
}
