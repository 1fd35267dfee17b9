import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { CLAUDE_CODE } from './versions';

test('the oldest Claude Code that is accepted is the one that the tests run', () => {
  expect(CLAUDE_CODE.minimum).toBe(manifest.devDependencies['@anthropic-ai/claude-code']);
});
