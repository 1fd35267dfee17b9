// What opencode loads from a checkout although its project settings are switched off.
import fs from 'node:fs/promises';
import path from 'node:path';
import { parse } from 'jsonc-parser';
import { ifMissing, readIfThere } from '../../../system/files';
import { pluck } from '../../../text/expressions/references';
import { RULES_FOLDER } from '../../attempt/project-rules';
import type { Workspace } from '../../workspace/workspace';
import { entriesNamed } from './set-aside';

const RULE_FILES = /^(?:AGENTS|CONTEXT)\.md$/i;
const OWN_FOLDER = '.opencode';
const SETTINGS_FILES = ['opencode.json', 'opencode.jsonc'];
const PLUGINS = ['plugin', 'plugins'];

const statOf = (file: string) => fs.lstat(file).catch(ifMissing);

/**
 * With each file that it reads, it loads the rule files of the sub-folders above that. These are
 * the ones that are not the base branch's rules.
 */
export async function foreignRules({ tree, input }: Workspace): Promise<string[]> {
  const foreign: string[] = [];
  for (const file of await entriesNamed(RULE_FILES, tree)) {
    if (path.dirname(file) === tree) continue;
    const inForce = await readIfThere(path.join(input, RULES_FOLDER, path.relative(tree, file)));
    const isFile = (await fs.lstat(file)).isFile();
    if (!isFile || inForce !== (await fs.readFile(file, 'utf8'))) foreign.push(file);
  }
  return foreign;
}

/** A link could lead to anything, so it counts as one that does. */
async function bringsPlugins(entry: string): Promise<boolean> {
  const stat = await statOf(entry);
  if (!stat) return false;
  if (stat.isFile()) {
    const settings: unknown = parse(await fs.readFile(entry, 'utf8'));
    return PLUGINS.some((key) => [pluck(settings, [key]) ?? []].flat().length > 0);
  }
  if (!stat.isDirectory() || path.basename(entry) !== OWN_FOLDER) return true;
  const inside = await Promise.all([
    ...PLUGINS.map((name) => statOf(path.join(entry, name))),
    ...SETTINGS_FILES.map((name) => bringsPlugins(path.join(entry, name))),
  ]);
  return inside.some(Boolean);
}

/** The entries at the checkout's top from which it would run plugins. */
export async function pluginSources({ tree }: Workspace): Promise<string[]> {
  const sources: string[] = [];
  for (const name of [OWN_FOLDER, ...SETTINGS_FILES]) {
    if (await bringsPlugins(path.join(tree, name))) sources.push(path.join(tree, name));
  }
  return sources;
}
