import { expect, test } from 'vitest';
import { isRunBranch, runBranch } from './branch-names';

test.each([
  ['Carts', undefined, 'harness/0123456789ab'],
  ['../Carts: v2.lock', 'agents/{title}-{id}', 'agents/carts-v2-lock-0123456789ab'],
  ['…', '{title}/{id}', 'run/0123456789ab'],
])('the run "%s" with the template %s has the branch %s', (title, template, branch) => {
  expect(runBranch('0123456789ab', title, template)).toBe(branch);
  expect(isRunBranch(branch)).toBe(true);
});
