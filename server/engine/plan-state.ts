import type { Story } from '../model/definitions/story';
import type { PlanEdit } from '../model/run/node-state';
import type { StoredFile } from '../store/blobs';
import type { NodeState } from './state';

/** What people have done to a step that gives a list of stories. */
export interface PlanState {
  edits?: PlanEdit[];
  /** The last revision of the PRD, whose list (or lack of one) replaces the run's own. */
  revised?: { listed?: Story[]; intake: unknown };
  /** A change that waits at a gate, whether or not the step has one of its own. */
  proposal?: {
    /** What discarding it goes back to. */
    before: NodeState;
    /** The run's documents once it is approved. */
    documents?: StoredFile[];
  };
}
