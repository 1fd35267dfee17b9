import readline from 'node:readline';
import { PassThrough } from 'node:stream';
import { type JSONRPCMessage, type MCPTransport, createMCPClient } from '@ai-sdk/mcp';
import { parse } from 'jsonc-parser';
import { z } from 'zod';
import { errorText } from '../../../text/message';
import type { Attempt } from '../../attempt/context';
import { describeExit, launch } from '../../workspace/launcher';
import type { Workspace } from '../../workspace/workspace';
import { browserServer } from '../browser-server';
import { type Tool, ToolError, define, firstLines } from './tools';

/** The library's own transport would start the server outside the sandbox. */
class SandboxedTransport implements MCPTransport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  /** Says how the server ended, once it has. */
  readonly ended: Promise<string>;
  private readonly input = new PassThrough();
  private readonly closing = new AbortController();

  constructor(attempt: Attempt, workspace: Workspace, browser: string) {
    const output = new PassThrough();
    readline.createInterface({ input: output }).on('line', (line) => {
      if (line.startsWith('{')) this.onmessage?.(parse(line) as JSONRPCMessage);
    });
    const { command, args } = browserServer(workspace, browser);
    const terse = ['--snapshot-mode', 'none', '--codegen', 'none', '--image-responses', 'omit'];
    const exit = launch(attempt, workspace, {
      command,
      args: [...args, ...terse],
      input: this.input,
      until: this.closing.signal,
      onStdout: (text) => void output.write(text),
    });
    this.ended = exit.then(describeExit, String).finally(() => this.onclose?.());
  }

  async start(): Promise<void> {}

  async send(message: JSONRPCMessage): Promise<void> {
    this.input.write(`${JSON.stringify(message)}\n`);
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.ended;
  }
}

const resultSchema = z.object({
  isError: z.boolean().optional(),
  content: z.array(z.object({ text: z.string().default('') })),
});

function connect(attempt: Attempt, workspace: Workspace, browser: string) {
  const transport = new SandboxedTransport(attempt, workspace, browser);
  const tools = createMCPClient({ transport }).then((client) => client.tools());
  const stopped = transport.ended.then((cause) => ({
    isError: true,
    content: [{ text: `The browser has stopped: ${cause}` }],
  }));

  async function call(name: string, given: object): Promise<string> {
    const answered = tools.then((all) =>
      all[`browser_${name}`]?.execute(given, { toolCallId: name, messages: [], context: {} }),
    );
    const result = await Promise.race([stopped, answered]).catch((error: unknown) => {
      throw new ToolError(errorText(error));
    });
    const { isError, content } = resultSchema.parse(result);
    const text = content.map((part) => part.text).join('\n');
    if (isError) throw new ToolError(text);
    return text;
  }
  return { call, close: () => transport.close() };
}

type Asked = { target: string; text: string };

/**
 * One small tool instead of the server's two dozen, whose descriptions alone would fill a role's
 * context.
 */
const ACTIONS = {
  open: ({ text }: Asked) => ['navigate', { url: text }],
  click: ({ target }: Asked) => ['click', { target }],
  type: ({ target, text }: Asked) => ['type', { target, text }],
  select: ({ target, text }: Asked) => ['select_option', { target, values: [text] }],
  press: ({ text }: Asked) => ['press_key', { key: text }],
  wait: ({ text }: Asked) => ['wait_for', { text }],
  dialog: ({ text }: Asked) => ['handle_dialog', { accept: text !== 'no', promptText: text }],
  look: ({ target }: Asked) => ['snapshot', target ? { target } : {}],
  console: () => ['console_messages', { level: 'warning' }],
  screenshot: () => ['take_screenshot', { scale: 'css' }],
} satisfies Record<string, (asked: Asked) => [name: string, given: object]>;

const CHANGES_NOTHING = ['look', 'console', 'screenshot'];
const DESCRIPTION =
  'Uses a browser, and gives the page as an outline. `target` is a ref in it, such as e5. `text` is the URL to open, the words to type, select or wait for, the key to press, or "no" to dismiss a dialog. A screenshot is saved for people; you cannot see it.';

/** The browser starts at its first use. */
export function browserTool(
  attempt: Attempt,
  workspace: Workspace,
  browser: string,
): { tool: Tool; close: () => Promise<unknown> } {
  let server: ReturnType<typeof connect> | undefined;
  const shape = {
    action: z.enum(Object.keys(ACTIONS) as (keyof typeof ACTIONS)[]),
    target: z.string().default(''),
    text: z.string().default(''),
  };
  const tool = define(DESCRIPTION, shape, async ({ action, ...asked }, tokens) => {
    const { call } = (server ??= connect(attempt, workspace, browser));
    const said = await call(...(ACTIONS[action](asked) as [string, object]));
    // While a dialog is open there is no outline, and the action's own answer names the dialog.
    const page = CHANGES_NOTHING.includes(action)
      ? said
      : await call('snapshot', {}).catch(() => said);
    return firstLines(page.split('\n'), tokens, () => 'There is more; look at one target');
  });
  return { tool, close: async () => server?.close() };
}
