import type { Standing } from '../../engine/standing';
import type { NodeState } from '../../engine/state';
import { say } from '../../model/message';
import type { PlannedStory } from '../../model/plan-change';
import type { Values } from '../../model/references';
import { Refusal } from '../../model/refusal';
import type { Story } from '../../model/story';
import { storySchema } from '../../model/story-schema';
import type { LiveRun } from '../live-run';
import { storyStandings } from '../views/stories';

/** A run's plan: the top-level step that gives a list of stories. */
export interface Plan {
  standing: Standing;
  node: NodeState;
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
  for (const standing of decision.steps) {
    const field = definitions.skills[standing.step.skill ?? '']?.outputs.find(
      ({ type }) => type === 'list[story]',
    )?.name;
    if (!field || standing.step.for_each) continue;
    const node = state.nodes.get(standing.path) ?? {};
    const verdict = node.result?.verdict;
    const outputs = verdict?.kind === 'passed' ? verdict.outputs : {};
    return { standing, node, field, outputs, stories: (outputs[field] ?? []) as Story[] };
  }
  return undefined;
}

export function planOf(run: LiveRun): Plan {
  const plan = findPlan(run);
  if (!plan) {
    throw new Refusal(say('This run has no plan of stories.', '此运行没有故事计划。'), 'notFound');
  }
  return plan;
}

export const isEditable = (run: LiveRun, { standing: { status } }: Plan): boolean =>
  run.status !== 'cancelled' && (status === 'gate' || status === 'passed');

/** The stories that the run is building now. */
export function storiesInForce({
  decision,
  snapshot,
}: LiveRun): (PlannedStory & { standing: Standing })[] {
  return storyStandings(decision.steps).flatMap((standing) => {
    const story = storySchema.safeParse(standing.item?.value).data;
    return story
      ? [
          {
            story,
            standing,
            landed:
              standing.status === 'passed' ||
              snapshot.state.nodes.get(standing.path)?.landed !== undefined,
          },
        ]
      : [];
  });
}
