import { type Definitions, skillOf } from '../model/definitions/definitions';
import type { Step } from '../model/definitions/workflow';

type Skills = Pick<Definitions, 'skills'>;

/** It checks the commit that would be delivered, and shows it to a person. */
export const isReport = (skills: Skills, step: Step): boolean =>
  skillOf(skills, step)?.effect === 'integrate';

const leavesCodeAlone = (skills: Skills, step: Step): boolean =>
  !step.steps && skillOf(skills, step)?.effect === undefined;

/** The steps that a delivery waits for, as far back as the last that can change the code. */
export function stepsBefore(skills: Skills, siblings: Step[], step: Step): Step[] {
  const reached = new Set([step]);
  for (const later of reached) {
    if (later !== step && !leavesCodeAlone(skills, later)) continue;
    for (const each of siblings) if (later.depends_on.includes(each.id)) reached.add(each);
  }
  return siblings.filter((each) => each !== step && reached.has(each));
}
