import { requestStep } from '../../engine/commands/steering';
import { earlyDeliveryIn } from '../../stories/early-delivery';
import { say } from '../../text/message';
import type { Control } from '../core/control';
import { type Actor } from '../core/control';
import { requireMayDeliverEarly } from '../gates/votes';
import { changeRun } from '../runs/change-run';
import { conflict } from '../runs/steering';

export async function deliverSoFar(control: Control, actor: Actor, runId: string): Promise<void> {
  await changeRun(control, runId, (run) => {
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
          `The ${definitions.workflow.name} workflow has no step that delivers.`,
          `工作流 ${definitions.workflow.name} 没有交付步骤。`,
        ),
      );
    }
    if (state.head === origin.startCommit) {
      throw conflict(say('Nothing has landed yet.', '还没有任何内容合入。'));
    }
    return {
      change: requestStep(state, step),
      events: [{ type: 'deliveryAsked', path: step.id, by: actor.name }],
    };
  });
}
