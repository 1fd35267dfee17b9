import type { Inbox } from '../../attempt/inbox';

interface Turn {
  play: (text: string) => Promise<void>;
  cancel: () => Promise<void>;
}

/**
 * The protocol cannot add to a turn. So a person's message ends the turn after the next tool call,
 * and opens another in the same conversation.
 */
export class Interruptions {
  private readonly waiting: string[] = [];

  constructor(
    private readonly inbox: Inbox | undefined,
    private readonly turn: Turn,
  ) {}

  /** Plays turns until one ends with no message waiting. */
  async prompt(text: string): Promise<{ tookMessage: boolean }> {
    let tookMessage = false;
    this.inbox?.listen((message) => {
      tookMessage = true;
      this.waiting.push(message);
    });
    try {
      await this.turn.play([text, ...this.takeWaiting()].join('\n\n'));
      while (this.waiting.length > 0) await this.turn.play(this.takeWaiting().join('\n\n'));
      return { tookMessage };
    } finally {
      this.inbox?.listen(undefined);
    }
  }

  interruptIfAsked(): void {
    // If the agent is gone, the turn fails by itself.
    if (this.waiting.length > 0) this.turn.cancel().catch(() => undefined);
  }

  private takeWaiting(): string[] {
    const messages = this.waiting.splice(0);
    messages.forEach(() => this.inbox?.markHeard());
    return messages;
  }
}
