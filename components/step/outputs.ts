import type { Criterion } from '@/server/model/definitions/fields';
import type { Story } from '@/server/model/definitions/story';
import { ACCEPTANCE_FOLDER, PROMPT_ARTIFACT, isTranslation } from '@/server/model/run/artifacts';
import type { CheckResult, Code } from '@/server/model/run/outcome';
import { pluck } from '@/server/text/expressions/references';
import { isImage } from '../lib/files';
import type { Artifact, Attempt, StepDetail } from '../lib/trpc';

/** A team's own skill may use the same name for something else, so the shape is checked too. */
function listIn<Item>(
  outputs: unknown,
  name: string,
  key: keyof Item & string,
): Item[] | undefined {
  const list = pluck(outputs, [name]);
  return Array.isArray(list) &&
    list.length > 0 &&
    list.every((item) => pluck(item, [key]) !== undefined)
    ? list
    : undefined;
}

/** The stories among a step's outputs, if it is the step that makes the plan. */
export const storiesIn = ({ planField }: StepDetail, outputs: unknown) =>
  planField ? listIn<Story>(outputs, planField, 'criteria') : undefined;

/** The files that a step lets its story change, if it is a step that says. */
export function scopeIn({ scopeField, outputs }: StepDetail): string[] | undefined {
  const files = scopeField && pluck(outputs, [scopeField]);
  return Array.isArray(files) ? files.map(String) : undefined;
}

export const checksIn = (outputs: unknown) => listIn<CheckResult>(outputs, 'checks', 'commit');
export const criteriaIn = (outputs: unknown) => listIn<Criterion>(outputs, 'criteria', 'met');

export const outputsOf = (attempt: Attempt | undefined) =>
  attempt?.outcome && 'outputs' in attempt.outcome ? attempt.outcome.outputs : undefined;
export const codeOf = (attempt: Attempt | undefined): Code | undefined =>
  attempt?.outcome && 'code' in attempt.outcome ? attempt.outcome.code : undefined;

export const screenshotsOf = ({ artifacts }: Attempt): Artifact[] =>
  artifacts.filter(({ name }) => isImage(name));

/**
 * The newest version of each, since a person may have edited one. A design comes before the report
 * on it.
 */
export function documentsOf(attempt: Attempt): Artifact[] {
  const { artifacts } = attempt;
  // Acceptance tests are shown with their criteria.
  const judgesCriteria = criteriaIn(outputsOf(attempt)) !== undefined;
  const newest = new Map(
    artifacts.toSorted((a, b) => a.id - b.id).map((artifact) => [artifact.name, artifact]),
  );
  const isReport = ({ name }: Artifact): number => Number(name.includes('report'));
  return [...newest.values()]
    .filter(({ name }) => !isImage(name) && name !== PROMPT_ARTIFACT && !isTranslation(name))
    .filter(({ name }) => !(judgesCriteria && name.startsWith(ACCEPTANCE_FOLDER)))
    .sort((a, b) => isReport(a) - isReport(b));
}

/**
 * Each document of an attempt that rewrites another: `design-v2.md` after `design-v1.md`, or a
 * person's edit.
 */
export function revisionsIn(
  attempts: Attempt[],
  attempt: Attempt,
): { before: Artifact; after: Artifact }[] {
  const all = attempts.flatMap(({ artifacts }) => artifacts).sort((a, b) => a.id - b.id);
  return attempt.artifacts.flatMap((after) => {
    const name = after.editedBy
      ? after.name
      : after.name.replace(/(?<=-v)\d+(?=\.md$)/, (version) => String(Number(version) - 1));
    const before =
      after.editedBy || name !== after.name
        ? all.findLast((each) => each.name === name && each.id < after.id)
        : undefined;
    return before ? [{ before, after }] : [];
  });
}
