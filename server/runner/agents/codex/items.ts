import path from 'node:path';
import { z } from 'zod';
import { parseScript } from '../../../text/shell/parse';
import type { FileChange } from '../rpc/acts';
import { patched } from '../rpc/patch';

const changeSchema = z.object({
  path: z.string(),
  diff: z.string(),
  kind: z.object({ type: z.enum(['add', 'delete', 'update']), move_path: z.string().nullish() }),
});
const partsSchema = z.array(z.object({ type: z.string(), text: z.string().optional() }));
const call = { id: z.string(), status: z.string().default('completed') };

/** The items of a turn that the transcript shows. */
export const itemSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('agentMessage'), text: z.string() }),
  z.object({
    ...call,
    type: z.literal('commandExecution'),
    command: z.string(),
    aggregatedOutput: z.string().nullish(),
  }),
  z.object({ ...call, type: z.literal('fileChange'), changes: z.array(changeSchema) }),
  z.object({
    ...call,
    type: z.literal('mcpToolCall'),
    server: z.string(),
    tool: z.string(),
    arguments: z.unknown(),
    result: z.object({ content: partsSchema }).nullish(),
    error: z.object({ message: z.string() }).nullish(),
  }),
  z.object({
    ...call,
    type: z.literal('dynamicToolCall'),
    tool: z.string(),
    arguments: z.unknown(),
    contentItems: partsSchema.nullish(),
  }),
  z.object({ ...call, type: z.literal('webSearch'), query: z.string() }),
  z.object({ ...call, type: z.literal('imageView'), path: z.string() }),
]);
export type ToolItem = Exclude<z.infer<typeof itemSchema>, { type: 'agentMessage' }>;

/** Codex runs the model's command as `/bin/bash -c COMMAND`. */
export function unwrapped(command: string): string {
  const { commands } = parseScript(command);
  const [shell = '', option = '', script, ...more] = commands[0] ?? [];
  const isWrapped =
    commands.length === 1 && /^(?:ba|z|da)?sh$/.test(path.basename(shell)) && /^-l?c$/.test(option);
  return isWrapped && script !== undefined && more.length === 0 ? script : command;
}

/** For a new file, `diff` is its text. A file that moves is changed in both places. */
export function fileChanges({
  path: file,
  kind,
  diff,
}: z.infer<typeof changeSchema>): FileChange[] {
  if (kind.type === 'add') return [{ file, change: () => diff }];
  if (kind.type === 'delete') return [{ file, change: () => '' }];
  if (!kind.move_path) return [{ file, change: patched(diff) }];
  const hunks = diff.replace(/\n+Moved to: .*$/, '\n');
  return [
    { file, change: patched(hunks) },
    { file: kind.move_path, change: () => hunks.match(/(?<=^[ +]).*\n/gm)?.join('') ?? '' },
  ];
}

const textOf = (parts: z.infer<typeof partsSchema> | null | undefined): string =>
  (parts ?? []).map(({ type, text }) => text ?? `[${type}]`).join('\n');

/** A call under the name that Claude Code's like tool has, so that all transcripts read alike. */
export function describeCall(item: ToolItem): { name: string; input: unknown; output: string } {
  switch (item.type) {
    case 'commandExecution':
      return {
        name: 'Bash',
        input: { command: unwrapped(item.command) },
        output: item.aggregatedOutput ?? '',
      };
    case 'fileChange': {
      const files = item.changes.map((change) => change.path).join(', ');
      const diff = item.changes.map((change) => change.diff).join('\n');
      return { name: 'Edit', input: { file_path: files, diff }, output: '' };
    }
    case 'mcpToolCall':
      return {
        name: `mcp__${item.server}__${item.tool}`,
        input: item.arguments,
        output: item.error?.message ?? textOf(item.result?.content),
      };
    case 'dynamicToolCall':
      return { name: 'StructuredOutput', input: item.arguments, output: textOf(item.contentItems) };
    case 'webSearch':
      return { name: 'WebSearch', input: { query: item.query }, output: '' };
    case 'imageView':
      return { name: 'Read', input: { file_path: item.path }, output: '' };
  }
}
