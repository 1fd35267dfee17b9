import path from 'node:path';

const HEREDOC = /(?<!<)<<-?[ \t]*(['"\\]?)(\w+)['"]?([^\n]*)\n([^]*?)(?:^\t*\2$|$(?![^]))/gm;
const TOKEN =
  /#[^\n]*|\d*(?:[<>]&[\d-]+|&?>>?\|?(?!\()|<+(?!\())|[;&|()`\n]|(?:'[^']*'|"(?:[^"\\]|\\[^])*"|\\[^]|\$(?!\()|[^\s;&|()`<>\\$])+/g;
const QUOTED = /'([^']*)'|"((?:[^"\\]|\\[^])*)"|\\([^])/g;
const OPENING = /^(?:\w+=|[{}!]$|(?:if|then|elif|else|fi|while|until|do|done|esac)$)/;

/** Programs that run the command which follows them, and those that run a text. */
const WRAPPERS = new Set([
  'env',
  'sudo',
  'doas',
  'xargs',
  'time',
  'timeout',
  'nohup',
  'nice',
  'setsid',
  'stdbuf',
  'command',
  'exec',
  'find',
  'npx',
  'watch',
]);
const SHELLS = new Set(['sh', 'bash', 'zsh', 'dash', 'eval']);
const MAX_DEPTH = 8;

const substitutionsIn = (text: string): string[] =>
  [...text.replace(/\\[^]/g, '').matchAll(/\$\(((?:[^()]|\([^()]*\))*)|`([^`]*)`/g)].map(
    ([, a, b]) => a ?? b ?? '',
  );

/** The simple commands of a shell script, as words, with those in `$(…)`. It reads what is written, and expands nothing. */
export function commandsIn(script: string): string[][] {
  const inner: string[] = [];
  const bare = script.replace(
    HEREDOC,
    (_, quote: string, _end, rest: string, body: string, at: number) => {
      const feedsShell = /\b(?:ba|z|da)?sh\b/.test(
        script
          .slice(script.lastIndexOf('\n', at) + 1, at)
          .split(/[;&]/)
          .at(-1)
          ?.replace(/\S+\.sh\b/g, '') + rest.replace(/\S+\.sh\b/g, ''),
      );
      if (feedsShell) inner.push(body);
      else if (!quote) inner.push(...substitutionsIn(body));
      return rest;
    },
  );
  const commands: string[][] = [[]];
  let isRedirected = false;
  for (const [token] of bare.replaceAll('\\\n', '').matchAll(TOKEN)) {
    const words = commands.at(-1) ?? [];
    const word = token.startsWith('#')
      ? ''
      : token.replace(QUOTED, (_, single?: string, double?: string, escaped?: string) => {
          if (double) inner.push(...substitutionsIn(double));
          return single ?? double ?? escaped ?? '';
        });
    const redirects = /^\d*&?[<>]/.test(token);
    if (/^[;&|()`\n]$/.test(token)) commands.push([]);
    else if (word && !redirects && !isRedirected && (words.length > 0 || !OPENING.test(word))) {
      words.push(word);
    }
    isRedirected = redirects && !/[<>]&/.test(token);
  }
  return [
    ...commands.filter(([first]) => first !== undefined && first !== 'for'),
    ...inner.flatMap(commandsIn),
  ];
}

/** A command, and those that it would start in turn. */
function withWrapped(words: string[], depth = 0): string[][] {
  const starts = WRAPPERS.has(path.basename(words[0] ?? ''))
    ? words.slice(0, 50).map((_, index) => words.slice(index))
    : [words];
  return starts.flatMap(([program = '', ...rest]) => {
    const texts =
      SHELLS.has(path.basename(program)) && depth < MAX_DEPTH
        ? [...new Set([...rest, rest.join(' ')])]
        : [];
    return [
      [program, ...rest],
      ...texts.flatMap(commandsIn).flatMap((command) => withWrapped(command, depth + 1)),
    ];
  });
}

const fits = (pattern: string, word: string | undefined): boolean =>
  word !== undefined &&
  new RegExp(`^${pattern.replace(/[\\^$.+?()[\]{}|]/g, '\\$&').replaceAll('*', '[^]*')}$`).test(
    word,
  );

/** Options may stand between a pattern's words, as in `git -C app push`, and an option of the pattern may stand anywhere. */
function isInstanceOf(pattern: string, [program = '', ...rest]: string[]): boolean {
  const [wanted = '', ...more] = pattern.split(/\s+/);
  if (!fits(wanted, program) && !fits(wanted, path.basename(program))) return false;
  const operands = more.filter((word) => !word.startsWith('-'));
  let found = 0;
  for (const [index, word] of rest.entries()) {
    if (found === operands.length) break;
    if (fits(operands[found] ?? '', word)) found++;
    else if (!word.startsWith('-') && !rest[index - 1]?.startsWith('-')) return false;
  }
  return (
    found === operands.length &&
    more
      .filter((word) => word.startsWith('-'))
      .every((option) => rest.some((word) => fits(option, word)))
  );
}

export interface CommandPolicy {
  /** When given, every command must start with one of these. */
  allow?: string[];
  deny: string[];
  ask: string[];
}

export type CommandRuling =
  | { kind: 'allowed' }
  | { kind: 'denied' | 'asks'; pattern: string }
  | { kind: 'unlisted'; command: string };

export function judgeCommand(script: string, { allow, deny, ask }: CommandPolicy): CommandRuling {
  const commands = commandsIn(script);
  const all = commands.flatMap((words) => withWrapped(words));
  const [denied, asked] = [deny, ask].map((patterns) =>
    patterns.find((pattern) => all.some((words) => isInstanceOf(pattern, words))),
  );
  if (denied) return { kind: 'denied', pattern: denied };
  if (asked) return { kind: 'asks', pattern: asked };
  const unlisted =
    allow &&
    commands.find(
      (words) =>
        !allow.some((pattern) =>
          pattern.split(/\s+/).every((part, index) => fits(part, words[index])),
        ),
    );
  return unlisted ? { kind: 'unlisted', command: unlisted.join(' ') } : { kind: 'allowed' };
}
