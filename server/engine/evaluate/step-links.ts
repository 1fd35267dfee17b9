import type { Step } from '../../model/definitions/workflow';
import type { Wait } from '../../model/run/wait';
import { referencesIn, rootOf } from '../../text/expressions/references';

/** An earlier step of the same group, and what a step that is held up by it says. */
export interface Need {
  position: number;
  wait: Wait;
}

/** How a step is tied to the others of its group. */
export interface StepLinks {
  step: Step;
  /** The step that makes its list. */
  source?: Need;
  /** The other steps that it depends on. */
  needs: Need[];
  /**
   * What its parameters take from outside the group. Earlier steps count through their versions,
   * later ones through notes.
   */
  outside: string[];
}

/** Worked out once for each group, which thousands of items may share. */
const links = new WeakMap<readonly Step[], StepLinks[]>();

const linksOfAll = (steps: readonly Step[]): StepLinks[] =>
  steps.map((step) => linksOf(step, steps));

export const linksOfGroup = (steps: readonly Step[]): StepLinks[] =>
  links.getOrInsertComputed(steps, linksOfAll);

function linksOf(step: Step, steps: readonly Step[]): StepLinks {
  const positionOf = (name: string): number => steps.findIndex(({ id }) => id === name);
  const needOf = (id: string): Need => {
    const position = positionOf(id);
    return { position, wait: { kind: 'step', step: id, title: steps[position]?.title } };
  };
  const listed =
    typeof step.for_each === 'string' ? referencesIn(step.for_each).map(rootOf)[0] : undefined;
  return {
    step,
    source: listed !== undefined && step.depends_on.includes(listed) ? needOf(listed) : undefined,
    needs: step.depends_on.filter((id) => id !== listed).map(needOf),
    outside: referencesIn([step.params, step.given]).filter(
      (reference) => rootOf(reference) !== 'run' && positionOf(rootOf(reference)) < 0,
    ),
  };
}
