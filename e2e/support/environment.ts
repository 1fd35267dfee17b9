import path from 'node:path';
import { createDatabase } from './postgres';

export const PROJECT_ROOT = path.join(import.meta.dirname, '../..');

/** The copy of Claude Code that npm installed for the tests. */
export const TEST_CLAUDE = path.join(
  PROJECT_ROOT,
  `node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`,
);

/** Nothing of the developer's own: no key, no sign-in, no git settings and none of their agents. */
export const cleanEnvironment = (root) => ({
  PATH: process.env.PATH,
  HOME: root,
  HARNESS_HOME: path.join(root, 'data'),
  HARNESS_PORT: '0',
  ...(process.env.HARNESS_TEST_POSTGRES && {
    HARNESS_DATABASE_URL: createDatabase(process.env.HARNESS_TEST_POSTGRES),
  }),
  HARNESS_CLAUDE: TEST_CLAUDE,
  HARNESS_CODEX: path.join(root, 'no-codex'),
  HARNESS_GEMINI: path.join(root, 'no-gemini'),
  HARNESS_OPENCODE: path.join(root, 'no-opencode'),
  ...(process.env.HARNESS_BROWSER && { HARNESS_BROWSER: process.env.HARNESS_BROWSER }),
});
