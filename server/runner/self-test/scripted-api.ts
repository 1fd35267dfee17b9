import type { RequestListener } from 'node:http';
import { json } from 'node:stream/consumers';
import { z } from 'zod';

export type ToolCall = [name: string, input: object];

export interface ToolResult {
  text: string;
  failed: boolean;
}

const textSchema = z.union([
  z.string(),
  z
    .array(z.object({ text: z.string().default('') }))
    .transform((parts) => parts.map(({ text }) => text).join('\n')),
]);
const resultSchema = z.object({
  type: z.literal('tool_result'),
  content: textSchema.default(''),
  is_error: z.boolean().default(false),
});
const requestSchema = z.object({
  model: z.string(),
  messages: z.array(z.object({ content: z.unknown() })),
});

function resultsIn({ messages }: z.infer<typeof requestSchema>): ToolResult[] {
  const blocks = messages.flatMap(({ content }) => (Array.isArray(content) ? content : []));
  return blocks
    .flatMap((block) => resultSchema.safeParse(block).data ?? [])
    .map(({ content, is_error }) => ({ text: content, failed: is_error }));
}

function eventsFor(model: string, turn: number, [name, input]: ToolCall) {
  const usage = { input_tokens: 0, output_tokens: 0 };
  return [
    {
      type: 'message_start',
      message: { id: `msg_${turn}`, type: 'message', role: 'assistant', model, content: [], usage },
    },
    {
      type: 'content_block_start',
      index: 0,
      content_block: { type: 'tool_use', id: `toolu_${turn}`, name, input: {} },
    },
    {
      type: 'content_block_delta',
      index: 0,
      delta: { type: 'input_json_delta', partial_json: JSON.stringify(input) },
    },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: 'tool_use' }, usage },
    { type: 'message_stop' },
  ];
}

const FINISH: ToolCall = ['StructuredOutput', { status: 'PASS' }];

/**
 * A Messages API with no model behind it. It makes the calls in turn, and tells `onRequest` their
 * results so far.
 */
export function scriptedApi(
  calls: ToolCall[],
  onRequest: (results: ToolResult[]) => void,
): RequestListener {
  return async (request, response) => {
    const isMessage = request.url?.split('?')[0] === '/v1/messages';
    const body = isMessage
      ? requestSchema.safeParse(await json(request).catch(() => undefined)).data
      : undefined;
    if (!body) return void response.writeHead(404).end();
    const results = resultsIn(body);
    onRequest(results);
    const events = eventsFor(body.model, results.length, calls[results.length] ?? FINISH);
    response.setHeader('content-type', 'text/event-stream');
    response.end(
      events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''),
    );
  };
}
