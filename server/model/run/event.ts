import type { Message } from '../../text/message';
import type { Outcome } from './outcome';

export type RunStatus = 'running' | 'waiting' | 'paused' | 'blocked' | 'done' | 'cancelled';

/** A fact in a run's history. `path` names the step that it is about. */
export type RunEvent = { path: string } & (
  | { type: 'status'; status: RunStatus }
  | { type: 'attemptQueued'; attemptId: string }
  | { type: 'attemptStarted'; attemptId: string }
  | { type: 'attemptEnded'; attemptId: string; outcome: Outcome['kind']; reason?: Message }
  | { type: 'sentBack'; to: string; round: number; reason: Message }
  | { type: 'landed'; commit: string }
  | { type: 'requested'; requestId: string; kind: string }
  | {
      type: 'approved' | 'rejected' | 'answered' | 'retried' | 'skipped' | 'restarted';
      by: string;
      text?: string;
    }
  | {
      type:
        | 'paused'
        | 'resumed'
        | 'cancelled'
        | 'stopped'
        | 'taken'
        | 'handedBack'
        | 'messaged'
        | 'dropped'
        | 'deliveryAsked'
        | 'deliveryChosen'
        | 'replied'
        | 'renamed'
        | 'budgetSet';
      by: string;
      text?: string;
    }
  | { type: 'planEdited' | 'planRevised' | 'planDiscarded'; by: string }
  /** A question about a story. A run of its own answers it. */
  | { type: 'storyAsked'; by: string; text: string; answeredIn: string }
  | { type: 'held'; reason: Message }
);
