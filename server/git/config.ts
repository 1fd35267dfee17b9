import { type GitResult, splitNul, tryGit } from './git';

/** Reads what `git config -z` lists. Of a key that is set twice, the last value counts. */
export function settingsIn({ stdout }: GitResult): Map<string, string> {
  return new Map(
    splitNul(stdout).map((entry) => {
      const [key = '', ...lines] = entry.split('\n');
      return [key, lines.join('\n')];
    }),
  );
}

/** Git's settings as they hold in a folder. A key is in lower case, apart from its subsection. */
export async function readConfig(cwd: string | undefined): Promise<Map<string, string>> {
  return settingsIn(await tryGit(['config', '-z', '--list'], { cwd }));
}
