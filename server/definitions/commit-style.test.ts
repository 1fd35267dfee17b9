import { expect, test } from 'vitest';
import { readCommitStyle } from './commit-style';

test.each([
  ['.commitlintrc.json', '{"rules":{"header-max-length":[2,"always",50]}}', { longestSubject: 50 }],
  ['.commitlintrc.yml', 'rules:\n  scope-empty:\n    - 2\n    - never\n', { needsScope: true }],
  [
    'commitlint.config.ts',
    "'type-enum': [RuleConfigSeverity.Error, 'always', ['feat', 'fix']], 'subject-case': [2, 'always', 'lower-case']",
    { types: ['feat', 'fix'], lowerCase: true },
  ],
  ['commitlint.config.js', "'header-max-length': [0, 'always', 50]", undefined],
])('%s is read for its rules', async (file, text, style) => {
  expect(await readCommitStyle({ files: [file], read: async () => text })).toEqual(style);
});
