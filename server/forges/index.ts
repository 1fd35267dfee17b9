import { Refusal } from '../text/refusal';
import type { Forge, ForgeFailure, HostedRepository } from './forge';
import { gitea } from './gitea';
import { github } from './github';
import { gitlab } from './gitlab';

const FORGES: Forge[] = [github, gitlab, gitea];

export function findHosted(location: string): (HostedRepository & { forge: Forge }) | undefined {
  for (const forge of FORGES) {
    const repository = forge.locate(location);
    if (repository) return { ...repository, forge };
  }
  return undefined;
}

/**
 * An outage or a rate limit passes, and any other refusal needs a person. An error that is no
 * forge's is thrown on.
 */
export function forgeFailure(error: unknown): ForgeFailure {
  if (error instanceof Refusal) return { kind: 'stuck', reason: error.text };
  const failure = FORGES.map((forge) => forge.explain(error, Date.now())).find(Boolean);
  if (!failure) throw error;
  return failure;
}

/** For a person who waits for the answer, and not a step that can be tried again. */
export function refuseForForge(error: unknown): never {
  throw new Refusal(forgeFailure(error).reason);
}
