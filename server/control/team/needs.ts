import { type Person, projectsOf } from '../../model/access';
import { waitsFor } from '../../model/review';
import type { Control } from '../control';
import { type Need, needsYou } from '../views/needs-you';

/** What this person can move: nothing where they only read, and no gate that is someone else's or that they have approved. */
export async function needsOf(control: Control, person: Person): Promise<Need[]> {
  const needs = await needsYou(control, { projectId: { in: projectsOf(person, 'member') } });
  return needs.filter(
    (need) =>
      need.kind !== 'request' || !need.request.review || waitsFor(need.request.review, person),
  );
}
