import { type Definitions, skillOf } from '../model/definitions/definitions';
import type { LeafStep, Step } from '../model/definitions/workflow';
import { DELIVERY_GATE, namesReviewers } from '../model/people/review';
import type { Settings } from '../model/settings/settings';
import { isReport, stepsBefore } from '../stories/before-delivery';
import { say } from '../text/message';
import type { Library } from './library';

const REPORT = 'run-report';

/** No workflow can give a step this id. */
const reportFor = ({ id, depends_on, when }: Step): LeafStep => ({
  id: `(${id}-gate)`,
  title: say('Accept', '验收'),
  skill: REPORT,
  params: {},
  depends_on,
  when,
  human_review: true,
  gate: DELIVERY_GATE,
});

function gated(definitions: Definitions, steps: Step[]): Step[] {
  const reports = new Map(
    steps
      .filter((step) => skillOf(definitions, step)?.effect === 'deliver')
      .map((delivery) => [
        delivery,
        stepsBefore(definitions, steps, delivery).findLast((step) => isReport(definitions, step)),
      ]),
  );
  const ownReports = new Set(reports.values());
  return steps.flatMap((step): Step[] => {
    if (step.steps) return [{ ...step, steps: gated(definitions, step.steps) }];
    if (ownReports.has(step)) return [{ ...step, gate: DELIVERY_GATE }];
    if (!reports.has(step) || reports.get(step)) return [step];
    const report = reportFor(step);
    return [report, { ...step, depends_on: [...step.depends_on, report.id] }];
  });
}

/** Where deliveries have reviewers, each delivery of any workflow gets a report for them to decide. */
export function withDeliveryGates(
  library: Library,
  definitions: Definitions,
  { reviews }: Settings,
): Definitions {
  const { workflow, skills } = definitions;
  const delivers = Object.values(skills).some(({ effect }) => effect === 'deliver');
  const report = delivers && namesReviewers(reviews?.[DELIVERY_GATE]) && library.skill(REPORT);
  if (!report) return definitions;
  return {
    ...definitions,
    skills: { ...skills, [REPORT]: report },
    workflow: { ...workflow, steps: gated(definitions, workflow.steps) },
  };
}
