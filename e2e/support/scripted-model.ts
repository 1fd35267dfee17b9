import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { EventStreamCodec } from '@smithy/core/event-streams';
import { fromUtf8, toUtf8 } from '@smithy/core/serde';

export const MADE_UP_KEY = 'sk-ant-made-up-for-tests';

const textOf = (content) =>
  typeof content === 'string'
    ? content
    : (content ?? []).map((block) => block.text ?? '').join('\n');

const blockEvents = (block, index) => {
  const isTool = block.type === 'tool_use';
  return [
    {
      type: 'content_block_start',
      index,
      content_block: isTool ? { ...block, input: {} } : { type: 'text', text: '' },
    },
    {
      type: 'content_block_delta',
      index,
      delta: isTool
        ? { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }
        : { type: 'text_delta', text: block.text },
    },
    { type: 'content_block_stop', index },
  ];
};

export function events(id, model, ...blocks) {
  const isTool = blocks.at(-1).type === 'tool_use';
  const usage = { input_tokens: 1000, output_tokens: 50 };
  return [
    {
      type: 'message_start',
      message: { id, type: 'message', role: 'assistant', model, content: [], usage },
    },
    ...blocks.flatMap(blockEvents),
    { type: 'message_delta', delta: { stop_reason: isTool ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}

export const asServerEvent = (event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;

function asBedrockEvent(event) {
  const named = {
    ':message-type': 'event',
    ':event-type': 'chunk',
    ':content-type': 'application/json',
  };
  const headers = Object.fromEntries(
    Object.entries(named).map(([name, value]) => [name, { type: 'string', value }]),
  );
  const body = fromUtf8(
    JSON.stringify({ bytes: Buffer.from(JSON.stringify(event)).toString('base64') }),
  );
  return new EventStreamCodec(toUtf8, fromUtf8).encode({ headers, body });
}

const MODEL_CALL = /^\/v1\/messages$|\/invoke-with-response-stream$|:streamRawPredict$/;

/**
 * A scripted Messages API on loopback, also as Bedrock and Vertex serve it, for the real Claude
 * Code. `script` gets the conversation so far and returns all its tool calls as `[name, input]`, of
 * which the next is played, or `{status, error}` to fail the request.
 * A call's third element is how many seconds its reply takes, with only pings meanwhile. Its
 * fourth is what the model says before it.
 */
export async function startScriptedModel(script) {
  const turns = [];
  const server = http.createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://model');
    if (request.method !== 'POST' || !MODEL_CALL.test(pathname)) {
      return response.writeHead(404).end();
    }
    const raw = await text(request);
    const body = JSON.parse(raw);
    const blocks = body.messages.flatMap(({ content }) =>
      typeof content === 'string' ? [{ text: content }] : content,
    );
    const prompt = textOf(blocks);
    const turn = {
      path: pathname,
      raw,
      model: body.model,
      headers: request.headers,
      tools: (body.tools ?? []).map(({ name }) => name),
      system: textOf(body.system),
      prompt,
      story: /<story>\n# ([^:]+):/.exec(prompt)?.[1],
      input: /is (\/.+?) \(\$HARNESS_IN\)/.exec(prompt)?.[1],
      output: /is (\/[^\n]+?) \(\$HARNESS_OUT\)/.exec(prompt)?.[1],
      results: blocks
        .filter(({ type }) => type === 'tool_result')
        .map(({ content, is_error }) => ({ text: textOf(content), failed: Boolean(is_error) })),
    };
    turns.push(turn);
    const played = await script(turn);
    if (played.status) {
      return response
        .writeHead(played.status, { 'content-type': 'application/json', ...played.headers })
        .end(JSON.stringify({ type: 'error', error: played.error }));
    }

    const [name, input, seconds = 0, words] = played[turn.results.length] ?? [];
    const id = `${turns.length}_${turn.results.length}_${crypto.randomUUID().slice(0, 8)}`;
    const block = name
      ? { type: 'tool_use', id: `toolu_${id}`, name, input }
      : { type: 'text', text: 'Done.' };
    const content = [...(words ? [{ type: 'text', text: words }] : []), block];
    const stream = events(`msg_${id}`, body.model ?? 'claude-sonnet-5-5', ...content);
    if (pathname.startsWith('/model/')) {
      return response
        .setHeader('content-type', 'application/vnd.amazon.eventstream')
        .end(Buffer.concat(stream.map(asBedrockEvent)));
    }
    if (!body.stream) {
      return response
        .setHeader('content-type', 'application/json')
        .end(JSON.stringify({ ...stream[0].message, content, ...stream.at(-2).delta }));
    }
    response.setHeader('content-type', 'text/event-stream').write(asServerEvent(stream[0]));
    for (let waited = 0; waited < seconds; waited += 0.5) {
      response.write(asServerEvent({ type: 'ping' }));
      await sleep(500);
    }
    response.end(stream.slice(1).map(asServerEvent).join(''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const env = {
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}`,
    ANTHROPIC_API_KEY: MADE_UP_KEY,
  };
  return {
    turns,
    env,
    url: env.ANTHROPIC_BASE_URL,
    close: () => server.close().closeAllConnections(),
  };
}
