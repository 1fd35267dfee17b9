import path from 'node:path';
import { splitAtSeparators } from '../../text/shell/parse';
import { type Package, scriptCalledBy } from './ask-for-reports';

/** One command of a chain such as `tsc && jest`, with what it needs to run by itself. */
export interface Link {
  folder: string;
  /** Commands that only prepare the shell, such as `export`. */
  prelude: string[];
  text: string;
}

const PREPARES_SHELL = /^(?:export |unset |set |\. |source |\w+=\S*$)/;
const DEEPEST_SCRIPT = 5;

export const quote = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

export const isInside = (folder: string, file: string): boolean =>
  folder === '.' || file.startsWith(`${folder}/`);

/** A package's scripts find the programs of its own dependencies, and of its workspace's. */
function scriptPath(folder: string): string {
  const root = path.posix.relative(folder, '.') || '.';
  return `export PATH="$PWD/node_modules/.bin:$PWD/${root}/node_modules/.bin:$PATH"`;
}

/** Of packages inside one another, a file belongs to the innermost. */
const ownersOf = (files: string[], packages: Package[]): Package[] =>
  packages.filter((each) =>
    files.some(
      (file) =>
        isInside(each.folder, file) &&
        !packages.some(
          ({ folder }) =>
            isInside(folder, file) && isInside(each.folder, folder) && folder !== each.folder,
        ),
    ),
  );

interface Context {
  packages: Package[];
  /** With these, a script of every package is opened too, for the packages that hold them. */
  files?: string[];
  depth: number;
}

function openScript(link: Link, context: Context): Link[] {
  const { packages, files, depth } = context;
  const call = scriptCalledBy(link.text);
  if (!call || call.hasArguments || depth >= DEEPEST_SCRIPT) return [link];
  const chosen = call.everywhere
    ? ownersOf(files ?? [], packages).filter(({ folder }) => folder !== link.folder)
    : packages.filter(({ folder }) => folder === link.folder);
  const chains = chosen
    .filter(({ scripts }) => Object.hasOwn(scripts, call.script))
    .map(({ folder, scripts }) => {
      const script = ['pre', '', 'post'].flatMap((when) => scripts[when + call.script] ?? []);
      const start = { folder, prelude: [...new Set([...link.prelude, scriptPath(folder)])] };
      return chainOf(script.join(' && '), start, { ...context, depth: depth + 1 });
    });
  return chains.length > 0 && chains.every((chain) => chain !== undefined) ? chains.flat() : [link];
}

function chainOf(command: string, start: Omit<Link, 'text'>, context: Context): Link[] | undefined {
  const pieces = splitAtSeparators(command).map((piece) => piece.trim());
  if (pieces.some((piece, index) => index % 2 === 1 && piece !== '&&')) return undefined;
  let { folder, prelude } = start;
  const links: Link[] = [];
  for (const text of pieces.filter((_, index) => index % 2 === 0)) {
    const entered = /^cd '?([^'$"~]+)'?$/.exec(text)?.[1];
    if (entered && prelude.length === 0) folder = path.posix.join(folder, entered, '.');
    else if (text.startsWith('cd ')) return undefined;
    else if (PREPARES_SHELL.test(text)) prelude = [...prelude, text];
    else links.push(...openScript({ folder, prelude, text }, context));
  }
  return links;
}

/**
 * The commands that `command` chains with `&&`, also inside package scripts. Anything that is no
 * plain chain is one link.
 */
export function linksOf(command: string, packages: Package[], files?: string[]): Link[] {
  const start = { folder: '.', prelude: [] };
  return chainOf(command, start, { packages, files, depth: 0 }) ?? [{ ...start, text: command }];
}

export const commandOf = ({ folder, prelude, text }: Link): string =>
  [...(folder === '.' ? [] : [`cd ${quote(folder)}`]), ...prelude, text].join(' && ');
