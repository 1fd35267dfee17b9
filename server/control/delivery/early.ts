import { requestStep } from '../../engine/commands/steering';
import { earlyDeliveryIn } from '../../stories/early-delivery';
import { newId } from '../../system/tokens';
import { say } from '../../text/message';
import type { Control } from '../core/control';
import { type Actor } from '../core/control';
import { requireMayDeliverEarly } from '../gates/votes';
import { changeRun } from '../runs/change-run';
import { conflict } from '../runs/steering';

export async function deliverSoFar(control: Control, actor: Actor, runId: string): Promise<void> {
  await changeRun(control, runId, async (run, tx) => {
    const {
      snapshot: { state, definitions },
      origin,
      status,
    } = run;
    requireMayDeliverEarly(run, actor);
    if (status === 'done') throw conflict(say(`Run ${runId} is done.`, `运行 ${runId} 已完成。`));
    const step = earlyDeliveryIn(definitions);
    if (!step) {
      throw conflict(
        say(
          `The ${definitions.workflow.name} workflow cannot be delivered early: its work is fit to deliver only once its last steps have passed.`,
          `工作流 ${definitions.workflow.name} 不能提前交付：只有在最后的步骤通过之后，成果才可以交付。`,
        ),
      );
    }
    if (state.head === origin.startCommit) {
      throw conflict(say('Nothing has landed yet.', '还没有任何内容合入。'));
    }
    // The request is this person's approval of what has landed, and of no later commit.
    await tx.request.createMany({
      data: {
        id: newId(),
        runId,
        kind: 'gate',
        path: step.id,
        version: state.head,
        status: 'approved',
        decidedBy: actor.name,
        decidedAt: new Date(),
      },
    });
    return {
      change: requestStep(state, step),
      events: [{ type: 'deliveryAsked', path: step.id, by: actor.name }],
    };
  });
}
