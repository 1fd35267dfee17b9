import { type StepState, leadingChild } from '../engine/step-state';
import { type Definitions, skillOf } from '../model/definitions/definitions';
import { type Step, allSteps } from '../model/definitions/workflow';

/** Where a story is. The steps of a list that lands nothing are all `work`, until it is `done`. */
export const PHASES = ['design', 'code', 'proof', 'work', 'landed', 'done'] as const;
export type Phase = (typeof PHASES)[number];

/** The phase of each step of a list's item, and last that of a finished item. */
export function phasesOf(definitions: Definitions, { steps = [] }: Step): Phase[] {
  const skillsOf = (step: Step) =>
    allSteps([step]).flatMap((each) => skillOf(definitions, each) ?? []);
  const indexOf = (wanted: string): number =>
    steps.findIndex((step) => skillsOf(step).some(({ effect }) => effect === wanted));
  const writer = indexOf('write');
  if (writer < 0 || indexOf('land') < 0) return [...steps.map((): Phase => 'work'), 'done'];
  const isDesigned = steps
    .slice(0, writer)
    .flatMap(skillsOf)
    .some(({ builtin }) => !builtin);
  const phases = steps.map((_, index): Phase => {
    if (index > writer) return 'proof';
    return index < writer && isDesigned ? 'design' : 'code';
  });
  return [...phases, 'landed'];
}

/** `phases` are those of its list. */
export function phaseOf({ step, children = [] }: StepState, phases: Phase[]): Phase {
  const leader = leadingChild(children);
  const index = step.steps?.findIndex(({ id }) => id === leader?.step.id) ?? -1;
  return phases.at(index) ?? 'done';
}
