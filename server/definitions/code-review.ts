import { type WrittenStep, allSteps } from '../model/definitions/workflow';
import { say } from '../text/message';

const DIFF = 'run_diff';
const FOCUS =
  'The whole: faults between the stories, logic that is written twice, and whatever a maintainer would refuse to merge.';

/** The reviewers work side by side, on what the report would otherwise wait for. */
function reviewsBefore({ depends_on, when }: WrittenStep): WrittenStep[] {
  const common = { when, human_review: false, depends_on: [DIFF, ...depends_on] };
  return [
    {
      ...common,
      id: DIFF,
      title: say('Changes', '改动'),
      skill: 'run-changes',
      params: {},
      depends_on,
    },
    {
      ...common,
      id: 'run_code_review',
      title: say('Code review', '代码评审'),
      skill: 'code-reviewer',
      params: { focus: FOCUS },
    },
    {
      ...common,
      id: 'run_security_review',
      title: say('Security review', '安全评审'),
      skill: 'security-reviewer',
      params: { sensitive: `\${${DIFF}.paths}` },
    },
  ];
}

/** For `code_review: true`. A workflow that has a code review of its own gets no second one. */
export function withCodeReview(steps: WrittenStep[]): WrittenStep[] {
  const report = steps.findLast(({ skill }) => skill === 'run-report');
  if (!report || allSteps(steps).some(({ skill }) => skill === 'code-reviewer')) return steps;
  const reviews = reviewsBefore(report);
  const depends_on = [...report.depends_on, ...reviews.map(({ id }) => id)];
  return steps.flatMap((step) => (step === report ? [...reviews, { ...step, depends_on }] : step));
}
