import type { ModelMessage } from 'ai';
import { estimateTokens } from '../../../text/token-count';
import { cut } from '../../attempt/context-budget';
import type { Prompt } from '../../attempt/prompt';

/** One reply with the results of its calls, and what is kept of it once it no longer fits. */
export interface Turn {
  messages: ModelMessage[];
  digest: string;
}

export const fit = (text: string, tokens: number, advice: string): string =>
  estimateTokens(text) > tokens ? cut(text, Math.max(tokens, 60), 'truncate_middle', advice) : text;

const sizeOf = (turns: Turn[]): number =>
  turns.reduce((tokens, { messages }) => tokens + estimateTokens(JSON.stringify(messages)), 0);

function withoutThinking({ messages, digest }: Turn): Turn {
  const stripped = messages.map((message) =>
    message.role === 'assistant' && Array.isArray(message.content)
      ? { ...message, content: message.content.filter(({ type }) => type !== 'reasoning') }
      : message,
  );
  return { digest, messages: stripped.filter(({ content }) => content.length > 0) };
}

/**
 * Keeps every request within a budget: the task always, the newest turns whole, and the older ones
 * as a digest.
 */
export class Conversation {
  private turns: Turn[] = [];
  private readonly digests: string[] = [];
  private readonly system: string;
  private readonly brief: string;
  private readonly room: number;

  /**
   * `budget` is what is left once the tools are described. With `bindsThinking`, the model refuses
   * a thinking block once anything before it has changed.
   */
  constructor(
    { role, brief }: Prompt,
    manner: string,
    budget: number,
    private readonly model = { bindsThinking: false },
  ) {
    const advice = 'story.md, status.json and AGENTS.md in the input folder hold the rest.';
    const forTask = budget * 0.6 - estimateTokens(manner);
    this.system = `${fit(role, Math.max(forTask / 2, forTask - estimateTokens(brief)), advice)}\n\n${manner}`;
    this.brief = fit(brief, budget * 0.6 - estimateTokens(this.system), advice);
    this.room = budget - estimateTokens(this.system + this.brief);
  }

  /** The most that the results of one turn may take. */
  get resultTokens(): number {
    return Math.min(4000, this.room * 0.45);
  }

  /** Shortening the history voids the provider's cache, so it is done seldom and by half. */
  add(turn: Turn): void {
    this.turns.push(turn);
    const limit = this.room * 0.8;
    if (sizeOf(this.turns) <= limit) return;
    if (this.model.bindsThinking) this.turns = this.turns.map(withoutThinking);
    while (sizeOf(this.turns) > (this.turns.length > 1 ? limit / 2 : limit)) {
      this.digests.push(...this.turns.splice(0, 1).map(({ digest }) => digest));
    }
  }

  request(): { system: string; messages: ModelMessage[] } {
    const digest = fit(this.digests.join('\n'), this.room * 0.2 - 30, 'Older steps are forgotten.');
    const content =
      this.digests.length > 0
        ? `${this.brief}\n\n## What you have done so far\n\n${digest}`
        : this.brief;
    return {
      system: this.system,
      messages: [{ role: 'user', content }, ...this.turns.flatMap(({ messages }) => messages)],
    };
  }
}
