import { createRequire } from 'node:module';
import path from 'node:path';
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

/** No role needs these, and each tool's description is paid for in every request. */
export const UNUSED_BROWSER_TOOLS = [
  'close',
  'drop',
  'find',
  'navigate_back',
  'network_request',
  'run_code_unsafe',
  'emulate_media',
  'tabs',
].map((name) => `browser_${name}`);
