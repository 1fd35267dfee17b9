import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { CLAUDE_CODE, tooOld } from './versions';

test('the Claude Code that the tests run is accepted, and an older line is not', () => {
  const tested = manifest.devDependencies['@anthropic-ai/claude-code'];

  expect(tooOld(CLAUDE_CODE, tested)).toBeUndefined();
  expect(tooOld(CLAUDE_CODE, '2.1.99')?.en).toContain('too old');
});
