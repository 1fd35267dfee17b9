import fs from 'node:fs/promises';
import path from 'node:path';
import { GIT_EVENTS } from '../model/definitions/trigger';
import { ifMissing, readIfThere } from '../system/files';
import { git } from './git';

const MARK = '# story-harness';
const SET_ASIDE = '.before-harness';

const quoted = (text: string): string => `'${text.replaceAll("'", String.raw`'\''`)}'`;

/**
 * It holds no path and does nothing in other clones, so it is harmless in a hook that is shared or
 * committed.
 */
const callLine = (event: string): string =>
  `sh "$(git rev-parse --git-common-dir)/harness-hook" ${event} </dev/null >/dev/null 2>&1 || true ${MARK}\n`;

/**
 * Leaves a note for the server and starts nothing. On a detached head, as in a rebase, it stays
 * quiet.
 */
const noteWriter = (
  spool: string,
  projectId: string,
): string => `branch=$(git symbolic-ref --short HEAD) || exit 0
spool=${quoted(spool)}
[ "$1" = post-merge ] && base=$(git rev-parse ORIG_HEAD) || base=
printf '%s\\n%s\\n' "$branch" "$base" >"$spool/.$$" && mv "$spool/.$$" "$spool/${projectId}.$1.$(git rev-parse HEAD)"
`;

const wrapper = (event: string): string =>
  `#!/bin/sh\n${callLine(event)}if [ -x "$0${SET_ASIDE}" ]; then exec "$0${SET_ASIDE}" "$@"; fi\n`;

async function places(folder: string): Promise<{ hooks: string; script: string }> {
  const [hooks = '', common = ''] = (
    await git(['rev-parse', '--path-format=absolute', '--git-path', 'hooks', '--git-common-dir'], {
      cwd: folder,
    })
  ).split('\n');
  return { hooks, script: path.join(common, 'harness-hook') };
}

/** A shell hook gets one line at its top, before any `exit`. Any other is set aside and called. */
async function addTo(file: string, event: string): Promise<void> {
  const [stat, text = ''] = await Promise.all([fs.lstat(file).catch(ifMissing), readIfThere(file)]);
  if (text.includes(MARK)) return;
  const shebang = /^#!.*\b(?:ba|da|k|z)?sh\b.*\n/.exec(text)?.[0];
  if (shebang && stat?.isFile() && stat.mode & 0o100) {
    return fs.writeFile(file, shebang + callLine(event) + text.slice(shebang.length));
  }
  if (stat) await fs.rename(file, file + SET_ASIDE);
  await fs.writeFile(file, wrapper(event), { mode: 0o755 });
}

/** Gives the hooks' files. */
export async function installHooks(
  folder: string,
  spool: string,
  projectId: string,
): Promise<string[]> {
  const { hooks, script } = await places(folder);
  await Promise.all([hooks, spool].map((each) => fs.mkdir(each, { recursive: true })));
  await fs.writeFile(script, noteWriter(spool, projectId));
  for (const event of GIT_EVENTS) await addTo(path.join(hooks, event), event);
  return GIT_EVENTS.map((event) => path.join(hooks, event));
}

/** Leaves each hook as it was before. */
export async function uninstallHooks(folder: string): Promise<void> {
  const { hooks, script } = await places(folder);
  await fs.rm(script, { force: true });
  for (const event of GIT_EVENTS) {
    const file = path.join(hooks, event);
    const text = await readIfThere(file);
    if (text === wrapper(event)) {
      await fs.rm(file).then(() => fs.rename(file + SET_ASIDE, file).catch(ifMissing));
    } else if (text?.includes(callLine(event))) {
      await fs.writeFile(file, text.replace(callLine(event), ''));
    }
  }
}
