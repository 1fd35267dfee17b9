import path from 'node:path';
import { DEFAULT_ASKED, DEFAULT_DENIED } from '../../model/definitions/permissions';
import type { Job } from '../../model/protocol/job';
import type { Note } from '../../model/run/note';
import type { Settings } from '../../model/settings/settings';
import { parseScript } from '../../text/shell/parse';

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

const commandsIn = (script: string): string[][] => parseScript(script).commands;

/** A command, and those that it would start in turn. */
function withWrapped(words: string[], depth = 0): string[][] {
  const onlyLooksUp = words[0] === 'command' && /^-[vV]$/.test(words[1] ?? '');
  const starts =
    WRAPPERS.has(path.basename(words[0] ?? '')) && !onlyLooksUp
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
  new RegExp(`^${pattern.split('*').map(RegExp.escape).join('[^]*')}$`).test(word);

/**
 * Options may stand between a pattern's words, as in `git -C app push`, and an option of the
 * pattern may stand anywhere.
 */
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

/** A check as the project wrote it, or an allowed command with plain words after it. */
export function isAllowListed(
  command: string,
  { checks, allowed_commands }: Pick<Settings, 'checks' | 'allowed_commands'>,
): boolean {
  const known = [...Object.values(checks), ...allowed_commands];
  return known.some(
    (start) =>
      command === start ||
      (command.startsWith(`${start} `) &&
        /^[\p{L}\p{N} _./:=,@*'"+-]*$/u.test(command.slice(start.length))),
  );
}

/** The latest answer that a person gave about exactly this command. */
const answerOn = ({ task }: Job, command: string): Note | undefined =>
  task.notes.findLast((note) => note.command?.text === command);

/** A role's own lists, and the project's. */
export function commandPolicy({ skill, settings: { permissions } }: Job): CommandPolicy {
  const { allow, deny = DEFAULT_DENIED, ask = DEFAULT_ASKED } = skill.permissions?.commands ?? {};
  return {
    allow,
    deny: [...deny, ...(permissions?.deny ?? [])],
    ask: [...ask, ...(permissions?.ask ?? [])],
  };
}

export type CommandDecision =
  | CommandRuling
  | { kind: 'refusedByPerson' }
  | { kind: 'grantedByPerson'; note: Note; pattern: string };

/**
 * Whether a step may run a command. With `onlyKnown`, as for a command that the harness runs on an
 * agent's word, anything but the project's checks and allowed commands needs a person's yes.
 */
export function decideCommand(
  job: Job,
  command: string,
  { onlyKnown = false } = {},
): CommandDecision {
  const ruling = judgeCommand(command, commandPolicy(job));
  const isUnknown =
    onlyKnown &&
    (ruling.kind === 'unlisted' ||
      (ruling.kind === 'allowed' && !isAllowListed(command, job.settings)));
  if (ruling.kind !== 'asks' && !isUnknown) return ruling;
  const pattern = ruling.kind === 'asks' ? ruling.pattern : command;
  const note = answerOn(job, command);
  if (!note) return { kind: 'asks', pattern };
  return note.command?.granted
    ? { kind: 'grantedByPerson', note, pattern }
    : { kind: 'refusedByPerson' };
}
