import { type Definitions, skillOf } from '../model/definitions/definitions';
import type { LeafStep, Step } from '../model/definitions/workflow';
import { EARLY_DELIVERY } from '../model/run/step-path';
import { say } from '../text/message';

/**
 * The workflow's own delivery, waiting for nothing. Absent for a workflow that delivers nothing.
 */
export function earlyDeliveryStep(
  steps: Step[],
  skills: Definitions['skills'],
): LeafStep | undefined {
  const last = steps.findLast((step) => skillOf({ skills }, step)?.effect === 'deliver');
  if (!last?.skill) return undefined;
  const title = say('Early delivery', '提前交付');
  return {
    id: EARLY_DELIVERY,
    title,
    skill: last.skill,
    params: last.params,
    depends_on: [],
    human_review: false,
    onRequest: true,
  };
}

export const earlyDeliveryIn = ({ onRequest }: Definitions): LeafStep | undefined =>
  onRequest.find(({ id }) => id === EARLY_DELIVERY);
