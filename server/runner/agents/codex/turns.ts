import { z } from 'zod';
import { asText, pluck } from '../../../text/expressions/references';
import { type Act, refusalOf } from '../rpc/acts';
import type { Session } from '../rpc/session';
import type { Connection } from './connection';
import { type ToolItem, describeCall, fileChanges, itemSchema, unwrapped } from './items';

const approvalSchema = z.object({
  threadId: z.string(),
  turnId: z.string(),
  itemId: z.string(),
  command: z.string().nullish(),
});
type Approval = z.infer<typeof approvalSchema>;

const completionSchema = z.object({
  turn: z.object({ error: z.object({ message: z.string() }).nullish() }),
});

const asInput = (text: string) => [{ type: 'text', text }];

/** Plays the turns of one thread: logs them, rules on what Codex asks, and takes its result. */
export class Turns {
  /** The result that was accepted. */
  given?: { kind: 'result'; result: unknown };
  private readonly calls = new Map<string, ToolItem>();
  private readonly refusals = new Map<string, string>();
  private readonly steered = new Set<string>();
  private onCompleted: (params: unknown) => void = () => undefined;

  constructor(
    private readonly session: Session,
    private readonly connection: Connection,
  ) {
    const methods: Record<string, (params: unknown) => unknown> = {
      'item/started': (params) => this.logStart(params),
      'item/completed': (params) => this.logEnd(params),
      'turn/completed': (params) => this.onCompleted(params),
      'item/tool/call': (params) => this.takeResult(pluck(params, ['arguments'])),
      'item/commandExecution/requestApproval': (params) =>
        this.decide(params, ({ command }) => ({
          kind: 'commandOrRead',
          command: unwrapped(z.string().parse(command)),
        })),
      'item/fileChange/requestApproval': (params) =>
        this.decide(params, ({ itemId }) => {
          const item = this.calls.get(itemId);
          const changes = item?.type === 'fileChange' ? item.changes : [];
          return { kind: 'write', changes: changes.flatMap(fileChanges) };
        }),
    };
    for (const [name, method] of Object.entries(methods)) connection.rpc.addMethod(name, method);
  }

  /** Throws if the turn fails. */
  async play(threadId: string, text: string): Promise<void> {
    const { rpc, closed } = this.connection;
    const completed = new Promise((resolve) => (this.onCompleted = resolve));
    const started: unknown = await rpc.request('turn/start', { threadId, input: asInput(text) });
    const { inbox } = this.session.attempt;
    const turn = { threadId, expectedTurnId: pluck(started, ['turn', 'id']) };
    inbox?.listen((message) => {
      this.steered.add(message);
      // It is refused once the turn is over. The message then stays unheard, and the step is redone.
      rpc
        .request('turn/steer', { ...turn, input: asInput(message) })
        .then(undefined, () => undefined);
    });
    const { error } = completionSchema.parse(await Promise.race([completed, closed])).turn;
    inbox?.listen(undefined);
    if (error) throw new Error(error.message);
  }

  private logStart(params: unknown): void {
    const item = itemSchema.safeParse(pluck(params, ['item'])).data;
    if (!item || item.type === 'agentMessage') return;
    const { name, input } = describeCall(item);
    if (!this.calls.has(item.id)) {
      this.session.attempt.log.write({ kind: 'tool', id: item.id, name, input });
    }
    this.calls.set(item.id, item);
  }

  private logEnd(params: unknown): void {
    const { log, inbox } = this.session.attempt;
    const said = asText(pluck(params, ['item', 'content', '0', 'text']));
    if (this.steered.has(said) && !this.given) inbox?.markHeard();
    const item = itemSchema.safeParse(pluck(params, ['item'])).data;
    if (!item) return;
    if (item.type === 'agentMessage') {
      inbox?.agentSaid(item.text);
      return log.write({ kind: 'text', text: item.text });
    }
    this.logStart(params);
    const text = this.refusals.get(item.id) ?? describeCall(item).output;
    log.write({ kind: 'toolResult', id: item.id, text, failed: item.status !== 'completed' });
  }

  private async decide(params: unknown, actOf: (approval: Approval) => Act) {
    const approval = approvalSchema.parse(params);
    const refusal = await refusalOf(this.session, () => actOf(approval));
    if (!refusal) return { decision: 'accept' };
    this.refusals.set(approval.itemId, refusal);
    // A decision carries no reason, so that goes into the turn as a message.
    await this.connection.rpc.request('turn/steer', {
      threadId: approval.threadId,
      expectedTurnId: approval.turnId,
      input: asInput(`The harness refused that call. ${refusal}`),
    });
    return { decision: 'decline' };
  }

  private async takeResult(result: unknown) {
    const objection = await this.session.assignment.objection?.(result);
    this.given = objection ? undefined : { kind: 'result', result };
    const text = objection ?? 'Your result is taken. Stop now.';
    return { success: !objection, contentItems: [{ type: 'inputText', text }] };
  }
}
