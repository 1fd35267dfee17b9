import { say } from './message';

/** Far beyond what any honest document has, and far below what overflows the stack. */
export const MAX_NESTING = 64;

export const TOO_DEEP = say(
  `It is nested deeper than the limit of ${MAX_NESTING} levels, or contains itself.`,
  `其嵌套超过了 ${MAX_NESTING} 层的上限，或包含了自身。`,
);

/** Also true of a value that contains itself. */
export function isNestedTooDeeply(value: unknown, levelsLeft = MAX_NESTING): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return (
    levelsLeft === 0 || Object.values(value).some((each) => isNestedTooDeeply(each, levelsLeft - 1))
  );
}
