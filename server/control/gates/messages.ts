import { sendMessage } from '../../engine/commands/messages';
import { tell } from '../../engine/commands/steering';
import { Draft, nodesOf } from '../../engine/state';
import { type StepState, descendants } from '../../engine/step-state';
import { hearsWhileWorking } from '../../model/definitions/agent';
import { say } from '../../text/message';
import type { Actor, Control } from '../core/control';
import { type Target, conflict, steer, stepStateAt } from '../runs/steering';

/**
 * Gives a person's words to each agent that is at work within `path`. One that cannot hear them in
 * its conversation is interrupted, and starts again with them.
 */
export const tellAgent = (
  control: Control,
  { name: by }: Actor,
  { runId, path, text }: Target & { text: string },
): Promise<void> =>
  steer(control, runId, (run) => {
    const { state, definitions } = run.snapshot;
    const agentAt = (step: StepState) =>
      definitions.agents[nodesOf(state).leaf(step.path).attempt?.provider?.agent ?? ''];
    const working = [...descendants([stepStateAt(run, path)])].filter(agentAt);
    if (working.length === 0) {
      throw conflict(
        say(
          `No agent is at work on ${path}. Retry a step with a note instead.`,
          `${path} 当前没有智能体在工作。可以改为附上说明重做某个步骤。`,
        ),
      );
    }
    const { listening = [], deaf = [] } = Object.groupBy(working, (step) =>
      hearsWhileWorking(agentAt(step)) ? 'listening' : 'deaf',
    );
    const draft = Draft.after(state, tell(state, deaf, { by, text }));
    for (const step of listening) sendMessage(draft, step.path, { by, text });
    return { change: draft };
  });
