import { type StepWiring, followLinks, splitLink } from '../model/definitions/wiring';
import type { Step } from '../model/definitions/workflow';
import type { Wired } from '../model/protocol/job';
import { auditOutputsSchema, claimSchema } from '../model/run/outputs';
import type { Values } from '../text/expressions/references';

/**
 * What an upload gives a workflow: the stories of a list, and the same again if they need no
 * planning.
 */
export const UPLOADED = { listed: 'input.listed', stories: 'input.stories' };

/**
 * Follows a step's `wiring`. `siblings` holds the outputs of the steps of its group that have run,
 * by id.
 */
export function followWiring(
  wiring: StepWiring | undefined,
  item: unknown,
  siblings: Record<string, Values>,
): Wired {
  const { scope, claim = [], audit = [] } = wiring ?? {};
  const claims = claim.flatMap((id) => claimSchema.safeParse(siblings[id]).data ?? []);
  const audits = audit.flatMap((id) => auditOutputsSchema.safeParse(siblings[id]).data ?? []);
  return {
    scope: followLinks(scope, (source) => (source === 'item' ? item : siblings[source]))?.map(
      String,
    ),
    claim: claims.at(-1),
    exceptions: audits.flatMap(({ to_accept }) => to_accept),
  };
}

/** The output with which a step sets its group's scope, if it does. */
export function scopeFieldOf({ id, wiring }: Step): string | undefined {
  return wiring?.scope?.map(splitLink).find(({ source }) => source === id)?.field;
}
