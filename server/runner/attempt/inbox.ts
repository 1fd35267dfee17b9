import type { Report } from '../../model/protocol/job';
import { clipped } from '../../text/sentence';
import type { AttemptLog } from './log';

const LONGEST_REPLY = 20_000;

const framed = (text: string): string =>
  `A person who is watching your work says this. Reply to them first, in a few sentences of plain text, and then go on with your task as their words ask.\n\n<message>\n${text}\n</message>`;

/** People's messages on their way to an attempt's agent, and its replies on their way back. */
export class Inbox {
  private readonly messages: string[] = [];
  private readonly replies: NonNullable<Report['replies']> = [];
  private delivered = 0;
  private heard = 0;
  private deliver?: (text: string) => void;

  constructor(private readonly log: AttemptLog) {}

  /** For a report. */
  state(): Required<Pick<Report, 'received' | 'heard' | 'replies'>> {
    return { received: this.messages.length, heard: this.heard, replies: [...this.replies] };
  }

  receive(messages: string[]): void {
    for (const text of messages) this.log.note(`A person says: ${text}`);
    this.messages.push(...messages);
    this.flush();
  }

  /** A driver takes each message through `deliver`, until it gives none. */
  listen(deliver: ((text: string) => void) | undefined): void {
    this.deliver = deliver;
    this.flush();
  }

  /** The oldest message that was delivered is now in the agent's conversation. */
  markHeard(): void {
    if (this.heard < this.delivered) this.heard++;
  }

  /** The first words after a message are the reply to it. */
  agentSaid(text: string): void {
    const to = this.heard - 1;
    if (to < 0 || this.replies.at(-1)?.to === to || !text.trim()) return;
    this.replies.push({ to, text: clipped(this.log.mask.text(text), LONGEST_REPLY) });
  }

  private flush(): void {
    if (!this.deliver) return;
    for (const text of this.messages.slice(this.delivered)) {
      this.delivered++;
      this.deliver(framed(text));
    }
  }
}
