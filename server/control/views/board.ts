import { type StepState, currentStep } from '../../engine/step-state';
import { lastSegment } from '../../model/run/step-path';
import { PHASES, phaseOf, phasesOf } from '../../stories/phases';
import { storyStates, storyView, titleOfItem } from '../../stories/progress';
import { isRecord } from '../../text/expressions/references';
import type { Message } from '../../text/message';
import { clipped } from '../../text/sentence';
import type { LiveRun } from '../core/live-run';
import { resultOfStep } from './result';

const LONGEST_RESULT = 200;

/** A run's stories, each in its phase, and the phases that they go through. */
export function boardView({ decision, snapshot }: LiveRun, slotWaits: Map<string, Message>) {
  const { definitions, state } = snapshot;
  const lists = Map.groupBy(storyStates(decision.steps), ({ step }) => step);
  const used = [...lists.keys()].flatMap((step) => phasesOf(definitions, step));
  const stories = [...lists].flatMap(([step, items]) => {
    const phases = phasesOf(definitions, step);
    return items.map((item) => {
      const view = storyView(item, state);
      const phase = phaseOf(item, phases);
      const result = phase === 'done' ? resultOfStep(definitions, item) : '';
      return {
        ...view,
        phase,
        reason: slotWaits.get(currentStep(item).path) ?? view.reason,
        /** What an item that lands nothing has given. */
        result: clipped(result, LONGEST_RESULT) || undefined,
      };
    });
  });
  return { stories, phases: PHASES.filter((phase) => used.includes(phase)) };
}

/** By path, what to call the items that are only numbered, or whose id a path must escape. */
export function itemTitles(steps: StepState[]): Record<string, string> {
  const titles: Record<string, string> = {};
  function visit({ path, item, children }: StepState): void {
    if (item && !(isRecord(item.value) && 'id' in item.value)) titles[path] = titleOfItem(item);
    else if (item && item.id !== lastSegment(path)) titles[path] = item.id;
    children?.forEach(visit);
  }
  steps.forEach(visit);
  return titles;
}
