import { PLACEHOLDER } from '../../model/definitions/skill';
import type { ContextBudget } from '../../model/definitions/skill-options';
import type { Job } from '../../model/protocol/job';
import { parametersOf } from '../../stories/parameters';
import { asText } from '../../text/expressions/references';
import { estimateTokens, tokensAt } from '../../text/token-count';

/** Without a budget of its own, a prompt still has to fit in a model's context. */
const DEFAULT_BUDGET: ContextBudget = { max_tokens: 100_000, strategy: 'truncate_middle' };
const SMALLEST_SHARE = 60;

/** How many characters fit from one end. */
function fitting(text: string, tokens: number, fromEnd: boolean): number {
  let length = 0;
  for (let left = tokens; length < text.length; length++) {
    if ((left -= tokensAt(text, fromEnd ? text.length - 1 - length : length)) < 0) break;
  }
  return length;
}

export function cut(
  text: string,
  tokens: number,
  strategy: ContextBudget['strategy'],
  advice: string,
): string {
  const mark = `\n[… cut to fit. ${advice} …]\n`;
  const room = tokens - estimateTokens(mark);
  const forStart = { truncate_middle: room / 2, truncate_start: 0, truncate_end: room }[strategy];
  const start = text.slice(0, fitting(text, forStart, false)).replace(/[\uD800-\uDBFF]$/, '');
  const end = text
    .slice(text.length - fitting(text, room - forStart, true))
    .replace(/^[\uDC00-\uDFFF]/, '');
  return start + mark + end;
}

/**
 * The skill's prompt with its inputs filled in, within its budget. `whole` holds each input that
 * was cut, by file name.
 */
export function fillPrompt({ skill, task }: Pick<Job, 'skill' | 'task'>): {
  text: string;
  whole: Record<string, string>;
} {
  const texts = new Map(
    Object.entries(parametersOf({ skill, task })).map(([name, value]) => [name, asText(value)]),
  );
  const { max_tokens, strategy } = skill.context_budget ?? DEFAULT_BUDGET;

  // Short inputs stay whole, and the long ones share what is left.
  const uses = [...skill.prompt.matchAll(PLACEHOLDER)].map(([, name = '']) => ({
    name,
    text: texts.get(name) ?? '',
    tokens: estimateTokens(texts.get(name) ?? ''),
  }));
  const whole: Record<string, string> = {};
  let room = max_tokens - estimateTokens(skill.prompt);
  for (const [index, { name, text, tokens }] of uses
    .sort((a, b) => a.tokens - b.tokens)
    .entries()) {
    const share = Math.max(SMALLEST_SHARE, room / (uses.length - index));
    room -= Math.min(tokens, share);
    if (tokens <= share) continue;
    whole[`inputs/${name}.txt`] = text;
    texts.set(
      name,
      cut(text, share, strategy, `The whole text is inputs/${name}.txt in the input folder.`),
    );
  }
  // One pass, so that braces inside a value stay as they are.
  return {
    text: skill.prompt
      .replace(PLACEHOLDER, (placeholder, name: string) => texts.get(name) ?? placeholder)
      .trim(),
    whole,
  };
}
