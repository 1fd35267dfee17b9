const START = 'failed=0; (';
const EACH = ') || failed=1; (';
const END = ') || failed=1; exit $failed';

/**
 * One shell command that runs all of these, whatever became of the one before, and fails if any
 * does.
 */
export const joinCommands = (commands: string[]): string | undefined =>
  commands.length > 1 ? START + commands.join(EACH) + END : commands[0];

/** The reverse of `joinCommands`. Any other command is its own only part. */
export const partsOf = (command: string): string[] =>
  command.startsWith(START) && command.endsWith(END)
    ? command.slice(START.length, -END.length).split(EACH)
    : [command];
