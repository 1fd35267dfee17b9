import type { Manifest } from './package-manifest';

const WATCH_FLAG = /\s--watch(?:-?[aA]ll|-path|-files|-extensions)?(?:=true)?(?=\s|$)/;
/** Where `-w` is short for `--watch`. */
const SHORT_FLAG = /(?<=\b(?:mocha|ava|tsc|vitest|rollup|webpack)\b[^&|;]*)\s-w(?=\s|$)/;
const WATCHER =
  /(?:^|[&|;]\s*|npx\s+)(?:nodemon|ptw|pytest-watch|cargo watch|tsx watch|vitest (?:watch|dev))(?=\s|$)/;
const SCRIPT_CALL = /\b(?:npm|pnpm|yarn)\s+(?:run(?:-script)?\s+)?([\w:.-]+)/g;
const SWITCHED_OFF = /--watch(?:All)?[= ]false|--no-watch|\s--run(?=\s|$)/;

/**
 * The part of a command that waits for changes and never exits, if there is one: the command
 * itself, or a package script that it calls.
 */
export function watcherIn(command: string, scripts: Manifest['scripts'] = {}): string | undefined {
  const reached = new Set([command]);
  for (const text of reached) {
    if (SWITCHED_OFF.test(text)) continue;
    if ([WATCH_FLAG, SHORT_FLAG, WATCHER].some((pattern) => pattern.test(text))) return text;
    for (const [, name = ''] of text.matchAll(SCRIPT_CALL)) {
      if (Object.hasOwn(scripts, name)) reached.add(scripts[name] ?? '');
    }
  }
  return undefined;
}

/** The same single command, run once. Absent where taking a flag away does not give that. */
export function withoutWatching(script: string): string | undefined {
  const once = script
    .replace(/\s--watch(?:All)?(?:=true)?(?=\s|$)/, '')
    .replace(SHORT_FLAG, '')
    .replace(/^vitest(?: watch| dev| run)?(?=\s|$)/, 'vitest run');
  return /^\w+=|[&|;]/.test(once) || watcherIn(once) ? undefined : once;
}
