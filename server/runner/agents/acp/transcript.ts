import type { SessionUpdate, ToolCallUpdate } from '@agentclientprotocol/sdk';
import type { Attempt } from '../../attempt/context';
import { describeCall, outputOf } from './calls';

/** Puts an agent's updates into the log. Text and tool calls both arrive in pieces. */
export class AcpTranscript {
  private unlogged = '';
  private readonly calls = new Map<string, ToolCallUpdate>();
  private readonly started = new Set<string>();
  private readonly ended = new Set<string>();

  constructor(
    private readonly attempt: Pick<Attempt, 'log' | 'inbox'>,
    private readonly onCallsEnded: () => void,
  ) {}

  take(update: SessionUpdate): void {
    if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text') {
      this.unlogged += update.content.text;
    }
    if (update.sessionUpdate !== 'tool_call' && update.sessionUpdate !== 'tool_call_update') return;
    const call = this.merge(update as ToolCallUpdate);
    if (call.status === 'in_progress') this.start(call);
    if (call.status === 'completed' || call.status === 'failed') {
      this.end(call, outputOf(call), call.status === 'failed');
      if (this.ended.size === this.started.size) this.onCallsEnded();
    }
  }

  /** All that is known of a call. An update holds only what has changed. */
  merge(update: ToolCallUpdate): ToolCallUpdate {
    const news = Object.entries(update).filter(
      ([, value]) => value !== undefined && value !== null,
    );
    const call = { ...this.calls.get(update.toolCallId), ...Object.fromEntries(news) };
    const merged = { ...call, toolCallId: update.toolCallId };
    this.calls.set(update.toolCallId, merged);
    return merged;
  }

  start(call: ToolCallUpdate): void {
    this.flush();
    if (this.started.has(call.toolCallId)) return;
    this.started.add(call.toolCallId);
    this.attempt.log.write({ kind: 'tool', id: call.toolCallId, ...describeCall(call) });
  }

  end(call: ToolCallUpdate, text: string, failed: boolean): void {
    this.start(call);
    if (this.ended.has(call.toolCallId)) return;
    this.ended.add(call.toolCallId);
    this.attempt.log.write({ kind: 'toolResult', id: call.toolCallId, text, failed });
  }

  flush(): void {
    if (this.unlogged.trim()) this.attempt.log.write({ kind: 'text', text: this.unlogged });
    this.attempt.inbox?.agentSaid(this.unlogged);
    this.unlogged = '';
  }
}
