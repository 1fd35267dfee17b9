import { closest, distance } from 'fastest-levenshtein';
import { type Message, say } from '../text/message';

const LISTED = 30;

/**
 * A complaint about a name, followed by the name that was probably meant or, failing that, the
 * choices.
 */
export function withSuggestion(
  { en, zh }: Message,
  name: string,
  known: readonly string[],
): Message {
  if (known.length === 0) return say(en, zh);
  const nearest = closest(name, known);
  if (distance(name, nearest) <= Math.max(2, name.length / 3)) {
    return say(`${en} Did you mean "${nearest}"?`, `${zh}你是指“${nearest}”吗？`);
  }
  const choices = known.slice(0, LISTED).join(', ') + (known.length > LISTED ? ', …' : '');
  return say(`${en} There are: ${choices}.`, `${zh}现有：${choices}。`);
}

export const unknownParameter = (name: string, known: readonly string[]): Message =>
  withSuggestion(
    say(`The workflow has no parameter "${name}".`, `工作流没有参数“${name}”。`),
    name,
    known,
  );
