import { type Command, InvalidArgumentError } from 'commander';
import type { StartServer } from '../../system/server-address';

/**
 * What a group of commands is declared with. Each command's code is loaded when it is called, so
 * that `--help` stays quick.
 */
export interface Registry {
  program: Command;
  /** A command that takes `--json`. */
  command: (usage: string, description: string, parent?: Command) => Command;
  exitWith: (work: Promise<number>) => Promise<void>;
  startServer: StartServer;
}

export const following = (command: Command): Command =>
  command
    .option('--yes', 'approve every review gate, delivery too')
    .option('--verbose', "show the agents' logs unfolded")
    .option('--no-wait', 'return once only gates are left');

export const collect = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export function collectPairs(
  text: string,
  earlier: Record<string, string> = {},
): Record<string, string> {
  const [, key, value = ''] = /^([^=]+)=([^]*)$/.exec(text) ?? [];
  if (!key) throw new InvalidArgumentError('Write it as NAME=VALUE.');
  return { ...earlier, [key]: value };
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1.');
  return Number(text);
}

export function amount(text: string): number {
  if (!(Number(text) > 0 && Number.isFinite(Number(text)))) {
    throw new InvalidArgumentError('Give a number above 0.');
  }
  return Number(text);
}

/** Of an option that takes one value, Commander keeps the last and drops the others unsaid. */
export function refuseRepeats(command: Command): void {
  for (const option of command.options) {
    const { required, variadic, parseArg } = option;
    const takesOne = [undefined, positiveInteger, amount].some((each) => each === parseArg);
    if (!required || variadic || !takesOne) continue;
    let times = 0;
    command.on(`option:${option.name()}`, () => {
      if (++times > 1) command.error(`error: option '${option.flags}' can be given only once`);
    });
  }
  command.commands.forEach(refuseRepeats);
}
