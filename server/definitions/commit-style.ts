import type { CommitStyle } from '../model/settings/commit-style';
import type { Tree } from './propose-commands';

const SETTINGS = /^(?:\.commitlintrc(?:\.\w+)?|commitlint\.config\.\w+|package\.json)$/;

/**
 * The rules that a repository's commitlint settings spell out. They are read as text, in JSON, YAML
 * or JavaScript alike, since running them would run the repository's code on the server.
 */
export async function readCommitStyle({ files, read }: Tree): Promise<CommitStyle | undefined> {
  const texts = await Promise.all(files.filter((file) => SETTINGS.test(file)).map(read));
  const text = texts.join('\n').replace(/["'`]/g, '');
  const rule = (name: string, condition: string): string | undefined =>
    new RegExp(
      `${name}\\s*:[\\s[-]*(?:2|[\\w.]*Error)[\\s,-]+${condition}\\b[\\s,-]*(\\[[^\\]]*|[\\w-]*)`,
    ).exec(text)?.[1];
  const list = (name: string): string[] | undefined =>
    rule(name, 'always')?.match(/[\w/-]+/g) ?? undefined;
  const style = {
    longestSubject: Number(rule('header-max-length', 'always')) || undefined,
    lowerCase: list('subject-case')?.includes('lower-case'),
    needsScope: rule('scope-empty', 'never') === undefined ? undefined : true,
    scopes: list('scope-enum'),
    types: list('type-enum'),
  };
  return Object.values(style).some(Boolean) ? style : undefined;
}
