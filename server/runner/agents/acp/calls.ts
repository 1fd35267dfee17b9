import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import type { Skill } from '../../../model/definitions/skill';
import { isRecord, pluck } from '../../../text/expressions/references';
import { unusedBrowserTools } from '../browser-server';
import type { Act, FileChange } from '../rpc/acts';

/** The protocol's kinds of call, under the names that a role's tools have. */
const TOOL_NAMES: Record<string, string> = {
  execute: 'Bash',
  edit: 'Edit',
  delete: 'Edit',
  move: 'Edit',
  read: 'Read',
  search: 'Grep',
  fetch: 'WebFetch',
};

/** The protocol has no field for a command: some agents put it in the input, some in the title. */
function commandOf({ rawInput, title }: ToolCallUpdate): string {
  const command = pluck(rawInput, ['command']) ?? title;
  if (typeof command === 'string') return command;
  throw new Error('it names no command');
}

function changesOf({ content, locations }: ToolCallUpdate): FileChange[] {
  const diffs = (content ?? []).flatMap((part) => (part.type === 'diff' ? [part] : []));
  const others = (locations ?? []).filter(({ path }) => !diffs.some((diff) => diff.path === path));
  return [
    ...diffs.map(({ path, oldText, newText }) => ({
      file: path,
      // Some agents give the whole file, and some only the part that changes.
      change: (old: string) =>
        oldText && old.includes(oldText) ? old.replace(oldText, () => newText) : newText,
    })),
    ...others.map(({ path }) => ({ file: path, change: (old: string) => old })),
  ];
}

export function actOf(call: ToolCallUpdate, skill: Skill): Act {
  const name = TOOL_NAMES[call.kind ?? ''];
  if (name === 'Bash') return { kind: 'command', command: commandOf(call) };
  if (name === 'Edit') return { kind: 'write', changes: changesOf(call) };
  if (name === 'Grep') return { kind: 'tool', anyOf: ['Grep', 'Glob', 'WebSearch'] };
  if (name) return { kind: 'tool', anyOf: [name] };
  const unused = unusedBrowserTools(skill).find((tool) =>
    new RegExp(`${tool}\\b`).test(call.title ?? ''),
  );
  return unused ? { kind: 'tool', anyOf: [unused] } : { kind: 'free' };
}

export function describeCall({ kind, title, rawInput, locations }: ToolCallUpdate): {
  name: string;
  input: unknown;
} {
  const name = TOOL_NAMES[kind ?? ''];
  const file = locations?.[0]?.path;
  const summary = name === 'Bash' ? { command: title } : { file_path: file, description: title };
  const hasInput = isRecord(rawInput) && Object.keys(rawInput).length > 0;
  const input = hasInput
    ? { ...(name && name !== 'Bash' && { file_path: file }), ...rawInput }
    : summary;
  return { name: name ?? /^[\w.-]+/.exec(title ?? '')?.[0] ?? 'Tool', input };
}

export const outputOf = ({ content }: ToolCallUpdate): string =>
  (content ?? [])
    .flatMap((part) => {
      if (part.type !== 'content') return [];
      return [part.content.type === 'text' ? part.content.text : `[${part.content.type}]`];
    })
    .join('\n');
