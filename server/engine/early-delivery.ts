import type { Definitions } from '../model/definitions/definitions';
import type { Step } from '../model/definitions/workflow';
import { EARLY_DELIVERY } from '../model/run/step-path';

/** The workflow's own delivery, waiting for nothing. Absent for a workflow that delivers nothing. */
export function earlyDeliveryStep({ workflow, skills }: Definitions): Step | undefined {
  const last = workflow.steps.findLast(({ skill }) => skills[skill ?? '']?.effect === 'deliver');
  return (
    last && {
      id: EARLY_DELIVERY,
      skill: last.skill,
      params: last.params,
      depends_on: [],
      human_review: false,
    }
  );
}
