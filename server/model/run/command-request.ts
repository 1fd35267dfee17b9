export const isYes = (answer: string): boolean => /^(?:yes|y|是|允许)[.!。]?$/i.test(answer.trim());

/** A command for a person to judge, with nothing in it invisible. */
export const spelledOut = (command: string): string =>
  command.replace(
    /(?![\n\t])[\p{Cc}\p{Cf}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
