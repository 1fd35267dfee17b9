import { clipped } from '../../text/sentence';

/** A request or a question, and what came of it. */
export interface Turn {
  runId: string;
  request: string;
  answer: string;
  /** It asked for a change, and `answer` only tells agents how far that got. */
  isWork?: boolean;
}

export const LONGEST_QUESTION = 20_000;
/** An answer that came from a copy of an agent's conversation has this artifact. */
export const FORK_ARTIFACT = 'forked-from.txt';

const MOST_CHARACTERS = 6000;
const LONGEST_PART = 2000;

/** The newest turns, as far as they fit the prompt of a role with a small context. */
export function describeTurns(turns: Turn[]): string {
  let told = '';
  for (const { request, answer } of turns.toReversed()) {
    const turn = `Person: ${clipped(request, LONGEST_PART)}\n\nAnswer: ${clipped(answer, LONGEST_PART)}\n\n`;
    if (told.length + turn.length > MOST_CHARACTERS) break;
    told = turn + told;
  }
  return told.trimEnd();
}
