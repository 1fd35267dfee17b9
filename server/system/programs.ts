import fs from 'node:fs';
import { createRequire } from 'node:module';
import which from 'which';
import type { Product } from '../model/definitions/agent-products';
import { say } from '../text/message';

const BROWSERS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge',
];

export const NO_BROWSER = say(
  'No Chrome or Chromium was found, so pages cannot be validated. Install one (Debian: apt install chromium), or set HARNESS_BROWSER to its path.',
  '未找到 Chrome 或 Chromium，无法验证页面。请安装（Debian：apt install chromium），或将 HARNESS_BROWSER 设为其路径。',
);

export const findProgram = (name: string): string | undefined =>
  which.sync(name, { nothrow: true }) ?? undefined;

/**
 * A snap makes a sandbox of its own, which it cannot do inside ours. Ubuntu's `chromium-browser` is
 * a script that starts one.
 */
function isSnap(program: string): boolean {
  if (program.startsWith('/snap/')) return true;
  return (
    fs.statSync(program).size < 10_000 && fs.readFileSync(program, 'utf8').includes('/snap/bin/')
  );
}

/** Playwright is slow to load, so it is asked last. */
function playwrightsBrowser(): string | undefined {
  const { chromium } = createRequire(import.meta.url)(
    'playwright-core',
  ) as typeof import('playwright-core');
  return findProgram(chromium.executablePath());
}

export function findBrowser(): string | undefined {
  if (process.env.HARNESS_BROWSER) return findProgram(process.env.HARNESS_BROWSER);
  return (
    BROWSERS.map(findProgram).find((program) => program && !isSnap(program)) ?? playwrightsBrowser()
  );
}

/** The variables with which the owner chooses the program behind each built-in agent. */
export const AGENT_VARIABLES: Record<Product, string> = {
  claude: 'HARNESS_CLAUDE',
  codex: 'HARNESS_CODEX',
  gemini: 'HARNESS_GEMINI',
  opencode: 'HARNESS_OPENCODE',
};

export const agentCommand = (product: Product): string =>
  process.env[AGENT_VARIABLES[product]] || product;

export const claudeCommand = (): string => agentCommand('claude');
