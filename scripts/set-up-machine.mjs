// Installs the sandbox and the browser, if this machine lacks them. `npm start` runs it after the
// build.
import { spawnSync } from 'node:child_process';
import { findBrowser } from '../dist/programs.js';
import { SANDBOX, hasChromiumPackage, offerPrograms } from './system-packages.mjs';

const needsBrowser = !process.env.HARNESS_BROWSER && !findBrowser();
const fromPackage = needsBrowser && hasChromiumPackage();
const needsSandbox = process.env.HARNESS_SANDBOX !== 'off';

await offerPrograms([
  ...(needsSandbox ? SANDBOX : []),
  ...(fromPackage ? [{ names: [], debian: 'chromium' }] : []),
]);

if (needsBrowser && !fromPackage) {
  console.error("No Chrome or Chromium was found. Fetching Playwright's, into your cache folder.");
  const args = ['node_modules/playwright-core/cli.js', 'install', 'chromium', '--no-shell'];
  const { status } = spawnSync(process.execPath, args, { stdio: ['ignore', 2, 2] });
  if (status !== 0) {
    console.error('Pages cannot be validated until Chrome or Chromium is installed.');
  }
}
