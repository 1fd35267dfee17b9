import { withLimitOf } from '../../engine/policy/providers';
import { Draft, nodesOf } from '../../engine/state';
import { productOf, vendorOf } from '../../model/definitions/agent-products';
import type { ProviderState } from '../../model/run/node-state';
import { ROOT } from '../../model/run/step-path';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { changeRun } from '../runs/change-run';

const SIGN_IN_VARIABLE = /KEY|TOKEN|URL|HEADERS|_USE_|REGION|PROJECT/;

/**
 * Equal for agents that reach their model with the same credential. One whose file names none has
 * the runner's; a secret that a file names is its project's.
 */
export function credentialOf({ projectId, snapshot }: LiveRun, name: string | null | undefined) {
  const agent = snapshot.definitions.agents[name ?? ''];
  if (!agent) return undefined;
  const product = productOf(agent);
  const provider =
    agent.type === 'api' ? agent.provider : product && vendorOf(product, agent.model);
  if (!provider) return JSON.stringify([projectId, name]);
  const own =
    agent.type === 'api'
      ? [agent.base_url, agent.api_key].filter(Boolean)
      : Object.entries(agent.env).filter(([variable]) => SIGN_IN_VARIABLE.test(variable));
  return JSON.stringify([provider, ...(own.length > 0 ? [projectId, own] : [])]);
}

const lessonsOf = (runs: LiveRun[]) =>
  runs.flatMap((run) =>
    Object.entries(nodesOf(run.snapshot.state).run.providers ?? {}).map(([agent, provider]) => ({
      credential: credentialOf(run, agent),
      provider,
    })),
  );

/** By credential, how many attempts its provider takes at once, where a run has found a limit. */
export function credentialLimits(runs: LiveRun[]): Map<string, number> {
  const limits = new Map<string, number>();
  for (const { credential, provider } of lessonsOf(runs)) {
    // Only a rate limit raises the epoch. A breaker may have tripped for a fault of that run's own.
    if (!credential || !provider.epoch || provider.limit === undefined) continue;
    limits.set(
      credential,
      Math.min(Math.floor(provider.limit), limits.get(credential) ?? Infinity),
    );
  }
  return limits;
}

function taught(run: LiveRun, lessons: ReturnType<typeof lessonsOf>): Draft | undefined {
  const draft = new Draft(run.snapshot.state);
  for (const agent of Object.keys(run.snapshot.definitions.agents)) {
    const own: ProviderState = draft.run.providers?.[agent] ?? {};
    const learned = lessons
      .filter(({ credential }) => credential === credentialOf(run, agent))
      .reduce((state, { provider }) => withLimitOf(state, provider, Date.now()), own);
    if (learned !== own) {
      draft.update(ROOT, { providers: { ...draft.run.providers, [agent]: learned } });
    }
  }
  return draft.nodes.size > 0 ? draft : undefined;
}

/** Pauses every run on a credential for as long as one of them has been told to wait. */
export function shareLimits(control: Control, runs: LiveRun[]): Promise<LiveRun[]> {
  const lessons = lessonsOf(runs);
  return Promise.all(
    runs.map((run) =>
      taught(run, lessons)
        ? changeRun(control, run.id, (current) => ({ change: taught(current, lessons) }))
        : run,
    ),
  );
}
