import { expect, test } from 'vitest';
import { missingManager } from './missing-manager';

test.each([
  ['sh: 1: yarn: not found\n(exit status 127)', 'yarn'],
  ['bash: line 1: pnpm: command not found', 'pnpm'],
  ['zsh:1: command not found: pnpm', 'pnpm'],
  ["env: 'yarn': No such file or directory", 'yarn'],
  ['yarn run v1.22.22\nsh: 1: jest: not found', undefined],
])('%j lacks %s', (output, manager) => {
  expect(missingManager(output, 'r')?.en.match(/--global (\w+)/)[1]).toBe(manager);
});
