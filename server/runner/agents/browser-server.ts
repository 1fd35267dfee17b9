import { createRequire } from 'node:module';
import path from 'node:path';
import type { Skill } from '../../model/definitions/skill';
import { sandboxIsOff } from '../../system/sandbox';
import type { Workspace } from '../workspace/workspace';

/** Playwright's MCP server on standard input and output. Its screenshots become the attempt's. */
export function browserServer(
  { output }: Workspace,
  browser: string,
): { command: string; args: string[] } {
  const cli = path.join(
    path.dirname(createRequire(import.meta.url).resolve('@playwright/mcp/package.json')),
    'cli.js',
  );
  const unconfined = process.getuid?.() === 0 || !sandboxIsOff() ? ['--no-sandbox'] : [];
  return {
    command: process.execPath,
    args: [
      cli,
      '--headless',
      '--isolated',
      '--executable-path',
      browser,
      '--output-dir',
      path.join(output, 'screenshots'),
      ...unconfined,
    ],
  };
}

const NEVER_USED = [
  'close',
  'drop',
  'find',
  'navigate_back',
  'network_request',
  'run_code_unsafe',
  'emulate_media',
  'tabs',
];
const FOR_VALIDATING = [
  'drag',
  'evaluate',
  'file_upload',
  'fill_form',
  'hover',
  'network_requests',
  'select_option',
];

/** Each tool's description is paid for in every request. A coder only looks its page over. */
export function unusedBrowserTools({ effect, smoke_test }: Skill): string[] {
  const onlyLooks = effect === 'write' && !smoke_test;
  return [...NEVER_USED, ...(onlyLooks ? FOR_VALIDATING : [])].map((name) => `browser_${name}`);
}
