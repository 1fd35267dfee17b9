import type { Step } from '../../model/definitions/workflow';
import { referencesIn, rootOf } from '../../text/expressions/references';

/** How a step is tied to the others of its group, which are given by their position. */
export interface StepLinks {
  step: Step;
  /** The step that makes its list. */
  source?: number;
  /** The other steps that it depends on. */
  needs: number[];
  /**
   * What its parameters take from outside the group. Earlier steps count through their versions,
   * later ones through notes.
   */
  outside: string[];
}

export function linksOf(step: Step, _: number, steps: readonly Step[]): StepLinks {
  const positionOf = (name: string): number => steps.findIndex(({ id }) => id === name);
  const listed =
    typeof step.for_each === 'string' ? referencesIn(step.for_each).map(rootOf)[0] : undefined;
  return {
    step,
    source:
      listed !== undefined && step.depends_on.includes(listed) ? positionOf(listed) : undefined,
    needs: step.depends_on.filter((id) => id !== listed).map(positionOf),
    outside: referencesIn([step.params, step.given]).filter(
      (reference) => rootOf(reference) !== 'run' && positionOf(rootOf(reference)) < 0,
    ),
  };
}
