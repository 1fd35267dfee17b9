import { nodesOf } from '../../engine/state';
import type { StepState } from '../../engine/step-state';
import { type Story, storySchema } from '../../model/definitions/story';
import { splitLink } from '../../model/definitions/wiring';
import type { LeafNode } from '../../model/run/node-state';
import type { PlannedStory } from '../../stories/plan-change';
import { storyStates } from '../../stories/progress';
import type { Values } from '../../text/expressions/references';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { LiveRun } from '../core/live-run';

/** A run's plan: the output that its workflow's `wiring` names as that. */
export interface Plan {
  stepState: StepState;
  node: LeafNode;
  /** The output that holds the stories. */
  field: string;
  /** Of its newest version, which may not be in force yet. */
  outputs: Values;
  stories: Story[];
}

export function findPlan({
  decision,
  snapshot: { definitions, state },
}: LiveRun): Plan | undefined {
  const { source, field } = splitLink(definitions.workflow.wiring?.plan ?? '');
  const stepState = decision.steps.find(({ step }) => step.id === source);
  if (!stepState) return undefined;
  const node = nodesOf(state).leaf(stepState.path);
  const verdict = node.result?.verdict;
  const outputs = verdict?.kind === 'passed' ? verdict.outputs : {};
  return { stepState, node, field, outputs, stories: (outputs[field] ?? []) as Story[] };
}

export function planOf(run: LiveRun): Plan {
  const plan = findPlan(run);
  if (!plan) {
    throw new Refusal(say('This run has no plan of stories.', '此运行没有故事计划。'), 'notFound');
  }
  return plan;
}

export const isEditable = (run: LiveRun, { stepState: { status } }: Plan): boolean =>
  run.status !== 'cancelled' && (status === 'gate' || status === 'passed');

/** The stories that the run is building now. */
export function storiesInForce({
  decision,
  snapshot,
}: LiveRun): (PlannedStory & { stepState: StepState })[] {
  return storyStates(decision.steps).flatMap((stepState) => {
    const story = storySchema.safeParse(stepState.item?.value).data;
    return story
      ? [
          {
            story,
            stepState,
            landed:
              stepState.status === 'passed' ||
              nodesOf(snapshot.state).item(stepState.path).landed !== undefined,
          },
        ]
      : [];
  });
}
