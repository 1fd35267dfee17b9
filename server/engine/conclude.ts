import { spendOf } from '../model/limits';
import type { Usage } from '../model/outcome';
import { ROOT } from '../model/step-path';
import { type Spender, charge } from './budgets';
import { learn } from './providers';
import { type Ending, settle } from './record';
import { type Change, Draft, type Snapshot } from './state';

function updateProvider(
  draft: Draft,
  { state, settings }: Snapshot,
  { path, attemptId, outcome }: Ending,
  now: number,
): void {
  const attempt = state.nodes.get(path)?.attempt;
  if (attempt?.id !== attemptId || !attempt.provider) return;
  const { agent, epoch } = attempt.provider;
  const { providers } = draft.node(ROOT);
  const running =
    outcome.kind === 'error'
      ? [...state.nodes.values()].filter((node) => node.attempt?.provider?.agent === agent).length
      : 1;
  const before = providers?.[agent] ?? {};
  const after = learn(before, { outcome, epoch, running }, settings, now);
  if (after !== before) draft.update(ROOT, { providers: { ...providers, [agent]: after } });
}

/** All that an attempt's end means: for its step, its provider and its budgets. Even one that was no longer wanted is paid for. */
export function conclude(
  snapshot: Snapshot,
  ending: Ending & Spender & { usage?: Usage },
  now: number,
  jitter: number,
): Change {
  const draft = Draft.after(snapshot.state, settle(snapshot.state, ending, now, jitter));
  updateProvider(draft, snapshot, ending, now);
  if (ending.usage) charge(draft, ending, spendOf(ending.usage));
  return draft;
}
