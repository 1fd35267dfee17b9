import { EventEmitter, once } from 'node:events';
import readline from 'node:readline';
import { PassThrough } from 'node:stream';
import { parse } from 'jsonc-parser';
import { z } from 'zod';
import type { Attempt } from '../../attempt/context';
import { describeExit, launch } from '../../workspace/launcher';
import type { Workspace } from '../../workspace/workspace';
import { browserServer } from '../browser-server';
import { type Tool, ToolError, define, firstLines } from './tools';

interface Reply {
  id?: number;
  error?: { message: string };
  result?: { isError?: boolean; content?: { text?: string }[] };
}

/** Starts the browser's server in the sandbox, and speaks JSON-RPC with it, a message to a line. */
function connect(attempt: Attempt, workspace: Workspace, browser: string, until: AbortSignal) {
  const input = new PassThrough();
  const output = new PassThrough();
  const replies = new EventEmitter();
  readline.createInterface({ input: output }).on('line', (line) => {
    const reply = parse(line) as Reply | undefined;
    replies.emit(String(reply?.id), reply);
  });
  const { command, args } = browserServer(workspace, browser);
  const terse = ['--snapshot-mode', 'none', '--codegen', 'none', '--image-responses', 'omit'];
  const ended = launch(attempt, workspace, {
    command,
    args: [...args, ...terse],
    input,
    until,
    onStdout: (text) => void output.write(text),
  }).then(describeExit, String);
  const send = (message: object): void =>
    void input.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  let sent = 0;

  async function request(method: string, params: object): Promise<string> {
    const id = ++sent;
    const answered = once(replies, String(id));
    send({ id, method, params });
    const [{ error, result }] = (await Promise.race([
      answered,
      ended.then((cause) => [{ error: { message: `The browser has stopped: ${cause}` } }]),
    ])) as [Reply];
    const text = result?.content?.map((part) => part.text ?? '').join('\n') ?? '';
    if (error || result?.isError) throw new ToolError(error?.message ?? text);
    return text;
  }
  const ready = request('initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'harness', version: '1' },
  }).then(() => send({ method: 'notifications/initialized' }));
  return {
    ended,
    call: (name: string, given: object) =>
      ready.then(() => request('tools/call', { name: `browser_${name}`, arguments: given })),
  };
}

type Asked = { target: string; text: string };

/** One small tool instead of the server's two dozen, whose descriptions alone would fill a role's context. */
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
  const closing = new AbortController();
  let server: ReturnType<typeof connect> | undefined;
  const shape = {
    action: z.enum(Object.keys(ACTIONS) as (keyof typeof ACTIONS)[]),
    target: z.string().default(''),
    text: z.string().default(''),
  };
  const tool = define(DESCRIPTION, shape, async ({ action, ...asked }, tokens) => {
    const { call } = (server ??= connect(attempt, workspace, browser, closing.signal));
    const said = await call(...(ACTIONS[action](asked) as [string, object]));
    // While a dialog is open there is no outline, and the action's own answer names the dialog.
    const page = CHANGES_NOTHING.includes(action)
      ? said
      : await call('snapshot', {}).catch(() => said);
    return firstLines(page.split('\n'), tokens, () => 'There is more; look at one target');
  });
  return {
    tool,
    close: async () => {
      closing.abort();
      return server?.ended;
    },
  };
}
