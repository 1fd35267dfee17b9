import { z } from 'zod';
import type { ErrorKind } from '../../../model/run/outcome';
import { CLAUDE_CODE, tooOld } from '../../../system/versions';
import { type Message, say } from '../../../text/message';
import type { Inbox } from '../../attempt/inbox';
import type { AttemptLog } from '../../attempt/log';
import type { AgentEnding } from '../agent';
import type { ModelFailure } from '../proxy/failure';

const blockSchema = z.union([
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('tool_use'), id: z.string(), name: z.string(), input: z.unknown() }),
  z.object({
    type: z.literal('tool_result'),
    tool_use_id: z.string(),
    content: z
      .union([z.string(), z.array(z.object({ type: z.string(), text: z.string().optional() }))])
      .default(''),
    is_error: z.boolean().default(false),
  }),
]);

const resultSchema = z.object({
  type: z.literal('result'),
  subtype: z.string(),
  is_error: z.boolean(),
  result: z.string().optional(),
  errors: z.array(z.string()).optional(),
  structured_output: z.unknown().optional(),
  api_error_status: z.number().nullish(),
  permission_denials: z.array(z.unknown()).default([]),
});

const messageSchema = z.object({ content: z.array(z.unknown()) });

const eventSchema = z.union([
  // One of our own messages, echoed as it joins the conversation.
  z.object({ type: z.literal('user'), isReplay: z.literal(true) }),
  resultSchema,
  z.object({ type: z.literal('system'), claude_code_version: z.string() }),
  z.object({
    type: z.enum(['assistant', 'user']),
    error: z.string().optional(),
    message: messageSchema,
  }),
  z.object({
    type: z.literal('rate_limit_event'),
    rate_limit_info: z.object({
      status: z.string(),
      resetsAt: z.number().optional(),
      isUsingOverage: z.boolean().optional(),
    }),
  }),
]);

const ERROR_KINDS: Record<string, ErrorKind> = {
  rate_limit: 'rate_limit',
  server_error: 'outage',
  overloaded: 'outage',
  authentication_failed: 'credentials',
  oauth_org_not_allowed: 'credentials',
  account_on_hold: 'credentials',
  verification_required: 'credentials',
  cloud_credential_error: 'credentials',
  billing_error: 'credentials',
};

function parseLine(line: string): z.infer<typeof eventSchema> | undefined {
  try {
    return eventSchema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

/**
 * Reads Claude Code's stream of events into the log. Failures are told apart by fields, never by
 * wording.
 */
export class ClaudeTranscript {
  private unfinishedLine = '';
  private result?: z.infer<typeof resultSchema>;
  private error?: string;
  private quota?: { resetsAt?: number };
  /** Why this copy of Claude Code must not go on. */
  unfit?: Message;
  hasBegun = false;
  /** Claude Code has refused a tool call. */
  hasDenials = false;

  private hasHeardBrief = false;

  constructor(
    private readonly log: Pick<AttemptLog, 'write'>,
    private readonly inbox?: Inbox,
  ) {}

  get hasResult(): boolean {
    return this.result !== undefined;
  }

  take(text: string): void {
    const lines = text.split('\n');
    lines[0] = this.unfinishedLine + lines[0];
    this.unfinishedLine = lines.pop() ?? '';
    for (const event of lines.map(parseLine)) {
      if (event?.type === 'result') {
        this.result = event;
        this.hasDenials ||= event.permission_denials.length > 0;
      } else if (event?.type === 'system') {
        this.hasBegun = true;
        this.unfit = tooOld(CLAUDE_CODE, event.claude_code_version);
      } else if (event?.type === 'rate_limit_event') {
        // With paid extra use, work goes on past a used-up subscription.
        this.quota =
          event.rate_limit_info.status === 'rejected' && !event.rate_limit_info.isUsingOverage
            ? event.rate_limit_info
            : undefined;
      } else if (event && 'isReplay' in event) {
        if (this.hasHeardBrief) this.inbox?.markHeard();
        this.hasHeardBrief = true;
      } else if (event) {
        if (event.type === 'assistant') this.error = event.error;
        for (const content of event.message.content) {
          const block = blockSchema.safeParse(content).data;
          const isSpoken = event.type === 'assistant' && !event.error && block?.type === 'text';
          if (isSpoken) this.inbox?.agentSaid(block.text);
          this.logBlock(block);
        }
      }
    }
  }

  private logBlock(block: z.infer<typeof blockSchema> | undefined): void {
    if (block?.type === 'text') this.log.write({ kind: 'text', text: block.text });
    if (block?.type === 'tool_use') {
      this.log.write({ kind: 'tool', id: block.id, name: block.name, input: block.input });
    }
    if (block?.type !== 'tool_result') return;
    const text =
      typeof block.content === 'string'
        ? block.content
        : block.content.map((part) => part.text ?? `[${part.type}]`).join('\n');
    this.log.write({ kind: 'toolResult', id: block.tool_use_id, text, failed: block.is_error });
  }

  /**
   * Absent when its events do not say how it ended. `refusal` is the provider's last answer, as the
   * key proxy read it.
   */
  ending(refusal?: ModelFailure): AgentEnding | undefined {
    const { result, error, quota } = this;
    if (!result) return undefined;
    if (!result.is_error) {
      return result.structured_output === undefined
        ? undefined
        : { kind: 'result', result: result.structured_output };
    }

    const said = result.result ?? (result.errors?.join('\n') || result.subtype);
    const reason = say(`Claude Code stopped: ${said}`, `Claude Code 已停止：${said}`);
    if (quota) {
      return {
        kind: 'error',
        error: 'quota',
        reason,
        retryAt: quota.resetsAt && quota.resetsAt * 1000,
      };
    }
    if (result.subtype === 'error_max_budget_usd') {
      return {
        kind: 'error',
        error: 'budget',
        reason: say('It has spent what its budget had left.', '已用完预算中剩余的金额。'),
      };
    }
    if (error === 'model_not_found') return { kind: 'stuck', reason };
    if (error && refusal && refusal.error !== 'crash') return refusal;
    const kind =
      ERROR_KINDS[error ?? ''] ?? (result.subtype.startsWith('error_max') ? 'unusable' : 'crash');
    if (kind !== 'credentials') return { kind: 'error', error: kind, reason };
    return {
      kind: 'error',
      error: kind,
      reason: say(
        `${reason.en}\nRun "harness doctor", mend the sign-in or the credit, then resume.`,
        `${reason.zh}\n请运行“harness doctor”，修复登录或额度后继续。`,
      ),
    };
  }
}
