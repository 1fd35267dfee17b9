import type { LeafNode } from '../model/run/node-state';
import type { Values } from '../text/expressions/references';

/** What the engine needs to know of one element of a `for_each`. */
export interface ItemFacts {
  id: string;
  dependsOn: string[];
  /** Lower goes first. */
  priority: number;
  /** It was finished before the run. */
  done: boolean;
  /** The part of its value whose change means that it must be done again. */
  work: unknown;
}

/**
 * The engine moves items through steps. What an item or an output means, it asks here; `stories/`
 * answers.
 */
export interface Protocol {
  readItem(value: unknown, position: number): ItemFacts;
  /**
   * The subject of a landing's commit, where its step names none. Without an item, `name` is the
   * group's or the workflow's.
   */
  landingSubject(item: { id: string; value: unknown } | undefined, name: string): string;
  /** Names what a failed verdict found wrong, the same way in every round. */
  faultsOf(outputs: Values, detail: string): string[];
  /**
   * Whether a person changed the step's result, which must then be approved although the step has
   * no gate.
   */
  awaitsReview(node: LeafNode): boolean;
}
