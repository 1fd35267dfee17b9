const PLAIN = /^[\p{L}\p{N}_@][\p{L}\p{N}_@./-]*$/u;

const asWord = (folder: string): string =>
  PLAIN.test(folder) ? folder : `'./${folder.replaceAll("'", `'\\''`)}'`;

/** A command as it is run from the repository's top. An empty `folder` is the top. */
export function inFolder(folder: string, command: string): string {
  if (!folder) return command;
  // After a `cd` that failed, a second statement would run at the top.
  return `cd ${asWord(folder)} ${/[;\n]|\|\|/.test(command) ? '|| exit;' : '&&'} ${command}`;
}

/** The same for a command that takes the paths of test files, which are given from the top. */
export function testFilesIn(folder: string, command: string): string {
  if (!folder) return command;
  const withFiles = command.includes('$@') ? command : `${command} "$@"`;
  return `for file; do set -- "$@" "$PWD/$file"; shift; done; ${inFolder(folder, withFiles)}`;
}
