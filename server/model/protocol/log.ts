/** One line of an attempt's log, which is stored as JSON Lines. */
export type LogEntry = { at: number } & LogContent;

export type LogContent =
  | { kind: 'output'; text: string } // a command's output, with its colours
  | { kind: 'harness'; text: string; failed?: boolean }
  | { kind: 'text'; text: string } // what the agent says
  | { kind: 'tool'; id: string; name: string; input?: unknown }
  | { kind: 'toolResult'; id: string; text: string; failed: boolean };

/**
 * One message of a stream. `more` says that the next is there already, as when a listener catches
 * up.
 */
export interface Batch<Item> {
  items: Item[];
  more: boolean;
}
