import fs from 'node:fs';
import path from 'node:path';
import { readIfThere } from '../files';

/** Where package managers keep the mirror, proxy and certificate that they are to use. */
const SETTINGS = [
  '.npmrc',
  '.yarnrc',
  '.yarnrc.yml',
  '.config/pip/pip.conf',
  '.pip/pip.conf',
  '.config/uv/uv.toml',
  '.config/go/env',
  '.m2/settings.xml',
  '.cargo/config.toml',
];

export function withoutCredentials(text: string): string {
  return text
    .replace(/<(servers|password|passphrase)>[^]*?<\/\1>/g, '')
    .replace(/<([\w.-]*(?:token|passw|secret|key)[\w.-]*)>[^<]*<\/\1>/gi, '')
    .replace(/(:\/\/)[^\s/]+@/g, '$1')
    .split('\n')
    .filter(
      (line) =>
        !/^\s*[#;]|^[^=<]*(?:auth|auth_?ident|token|password|secret|key)["']?(?:\s*[=:]|\s+")/i.test(
          line,
        ),
    )
    .join('\n');
}

/**
 * The user's settings for package managers, by their path in the home folder, with every credential
 * taken out.
 */
export async function packageSettings(home: string): Promise<[string, string][]> {
  const texts = await Promise.all(
    SETTINGS.map((name) => readIfThere(path.join(home, name)).catch(() => undefined)),
  );
  return SETTINGS.flatMap((name, index) =>
    texts[index] ? [[name, withoutCredentials(texts[index])] as [string, string]] : [],
  );
}

const CACHES = {
  XDG_CACHE_HOME: 'xdg',
  npm_config_cache: 'npm',
  pnpm_config_store_dir: 'pnpm',
  // Before version 11, its store is found through this.
  PNPM_HOME: 'pnpm-home',
  YARN_GLOBAL_FOLDER: 'yarn',
  BUN_INSTALL_CACHE_DIR: 'bun',
  GOPATH: 'go',
  CARGO_HOME: 'cargo',
  GRADLE_USER_HOME: 'gradle',
  MAVEN_USER_HOME: 'maven',
  NUGET_PACKAGES: 'nuget',
};

/**
 * Points package managers at `folder`. The user's own caches are never written, since the user runs
 * what is in them.
 */
export function cacheVariables(
  folder: string,
  home: string,
  env: Record<string, string>,
): Record<string, string> {
  const browsers = ['.cache/ms-playwright', 'Library/Caches/ms-playwright']
    .map((name) => path.join(home, name))
    .find((each) => fs.existsSync(each));
  return {
    ...Object.fromEntries(
      Object.entries(CACHES).map(([name, cache]) => [name, path.join(folder, cache)]),
    ),
    ...(browsers && { PLAYWRIGHT_BROWSERS_PATH: env.PLAYWRIGHT_BROWSERS_PATH ?? browsers }),
  };
}

/**
 * In a child's temporary folder, a link to its caches. Maven splits its options at spaces, which
 * the real path may have.
 */
export const CACHES_LINK = '.harness-caches';

export function mavenOptions(
  env: Record<string, string>,
  temporary: string,
  ...more: string[]
): string {
  const repository = path.join(temporary, CACHES_LINK, 'maven/repository');
  return [env.MAVEN_OPTS, `-Dmaven.repo.local=${repository}`, ...more].filter(Boolean).join(' ');
}
