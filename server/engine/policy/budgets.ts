import type { Hold } from '../../model/run/hold';
import { ROOT } from '../../model/run/step-path';
import type { Budget, BudgetScope, Spend } from '../../model/settings/limits';
import type { Draft } from '../state';

/** A step, and the story that it belongs to. */
export interface Spender {
  path: string;
  story?: string;
}

const UNITS = ['usd', 'tokens'] as const;

function accountsOf({ path, story }: Spender): [BudgetScope, string][] {
  return story === undefined || story === path
    ? [
        ['run', ROOT],
        ['step', path],
      ]
    : [
        ['run', ROOT],
        ['story', story],
        ['step', path],
      ];
}

export function charge(draft: Draft, spender: Spender, { usd, tokens }: Spend): void {
  for (const [, path] of accountsOf(spender)) {
    const { spent } = draft.step(path);
    draft.update(path, {
      spent: { usd: (spent?.usd ?? 0) + usd, tokens: (spent?.tokens ?? 0) + tokens },
    });
  }
}

/** The widest budget that the step has reached. */
export function reachedBudget(draft: Draft, budget: Budget, spender: Spender): Hold | undefined {
  for (const [scope, path] of accountsOf(spender)) {
    const { spent } = draft.step(path);
    const unit = spent && UNITS.find((each) => spent[each] >= budget[`${scope}_${each}`]);
    if (unit) return { kind: 'budget', scope, path, unit, limit: budget[`${scope}_${unit}`] };
  }
  return undefined;
}
