import { belongsToApp, keysNamedIn } from '../model/env-file';
import { pluck } from '../model/references';
import type { Variable } from '../model/variable';
import type { Control } from './control';
import type { LiveRun } from './live-run';

const MAX_KEYS = 30;

/** The keys that the planner asked for, or that the PRD names, and that the project does not have. */
export async function missingKeys(
  { blobs }: Control,
  { documents, decision, snapshot }: LiveRun,
  variables: Variable[],
): Promise<string[]> {
  const prd = documents.find(({ name }) => name === 'PRD.md');
  const planned = decision.steps.flatMap(({ outputs }) =>
    pluck(outputs, ['stories']) ? [pluck(outputs, ['keys']) ?? []].flat() : [],
  );
  const named = prd ? keysNamedIn((await blobs.read(prd.hash)).toString()) : [];
  const supplied = new Set([
    ...variables.map(({ name }) => name),
    ...Object.values(snapshot.settings.services ?? {}).flatMap(({ env }) => Object.keys(env)),
  ]);
  return [...new Set([...planned.map(String), ...named])]
    .filter((name) => belongsToApp(name) && !supplied.has(name))
    .slice(0, MAX_KEYS);
}
