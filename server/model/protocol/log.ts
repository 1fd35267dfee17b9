import { pluck } from '../../text/expressions/references';

/** One line of an attempt's log, which is stored as JSON Lines. */
export type LogEntry = { at: number } & LogContent;

/** `expected`: it comes from an experiment in which the tests are meant to fail. */
export type LogContent =
  | { kind: 'output'; text: string; expected?: boolean } // a command's output, with its colours
  | { kind: 'harness'; text: string; failed?: boolean; expected?: boolean }
  | { kind: 'text'; text: string } // what the agent says
  | { kind: 'tool'; id: string; name: string; input?: unknown }
  | { kind: 'toolResult'; id: string; text: string; failed: boolean };

/** The fields that say most about a tool call, best first. */
const TELLING_FIELDS = [
  'command',
  'file_path',
  'pattern',
  'url',
  'path',
  'element',
  'description',
  'query',
];

/** What a tool is called on, such as its file or its command. */
export const subjectOfCall = (input: unknown): string | undefined =>
  TELLING_FIELDS.map((field) => pluck(input, [field])).find((value) => typeof value === 'string');

/** Without the prefix that names its MCP server. */
export const toolName = (name: string): string => name.replace(/^mcp__.+?__/, '');

/**
 * One message of a stream. `more` says that the next is there already, as when a listener catches
 * up.
 */
export interface Batch<Item> {
  items: Item[];
  more: boolean;
}
