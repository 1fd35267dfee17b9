import { asServerEvent, events } from '../support/scripted-model';

const textOf = (content) =>
  typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? '').join('\n');

/**
 * The three vendors' APIs. `read` gives a request's conversation as `{from, text}`, where `from` is
 * user, model or tool. `answer` streams one reply, `{text}` or `{tool, input}`, which uses 1,000
 * tokens of input and 50 of output.
 */
const anthropic = {
  path: /^\/v1\/messages$/,
  key: (headers) => headers['x-api-key'],
  read: ({ messages }) =>
    messages.flatMap(({ role, content }) => {
      if (role === 'assistant') return [{ from: 'model' }];
      return [content]
        .flat()
        .map((block) =>
          block.type === 'tool_result'
            ? { from: 'tool', text: textOf(block.content) }
            : { from: 'user', text: block.text ?? block },
        );
    }),
  answer(id, model, { text, tool, input }) {
    const block = tool ? { type: 'tool_use', id, name: tool, input } : { type: 'text', text };
    return events(id, model, block).map(asServerEvent).join('');
  },
  badKey: [401, { type: 'error', error: { type: 'authentication_error', message: 'Bad key' } }],
  quota: (resetsAt) => [
    429,
    { type: 'error', error: { type: 'rate_limit_error', message: 'Used up' } },
    {
      'anthropic-ratelimit-unified-status': 'rejected',
      'anthropic-ratelimit-unified-reset': String(resetsAt),
    },
  ],
};

function openAiItem(id, { text, tool, input }) {
  if (!tool) {
    const content = [{ type: 'output_text', text, annotations: [] }];
    return { type: 'message', id, role: 'assistant', content };
  }
  const call = { id, call_id: id, name: tool, status: 'completed' };
  return typeof input === 'string'
    ? { ...call, type: 'custom_tool_call', input }
    : { ...call, type: 'function_call', arguments: JSON.stringify(input) };
}

const openai = {
  path: /^\/v1\/responses$/,
  key: (headers) => headers.authorization?.replace('Bearer ', ''),
  read: ({ input }) =>
    input.map(({ type = '', role, content, output }) => {
      if (type.endsWith('_output')) return { from: 'tool', text: textOf(output) };
      const isModels = type.endsWith('_call') || role === 'assistant';
      return isModels ? { from: 'model' } : { from: 'user', text: textOf(content) };
    }),
  answer(id, model, reply) {
    const item = openAiItem(id, reply);
    const usage = { input_tokens: 1000, output_tokens: 50, total_tokens: 1050 };
    return [
      { type: 'response.created', response: { id, model, created_at: 0 } },
      { type: 'response.output_item.added', output_index: 0, item },
      { type: 'response.output_item.done', output_index: 0, item },
      { type: 'response.completed', response: { id, model, usage } },
    ]
      .map(asServerEvent)
      .join('');
  },
  badKey: [401, { error: { code: 'invalid_api_key', message: 'Bad key' } }],
  quota: (resetsAt) => [
    429,
    { error: { type: 'usage_limit_reached', message: 'Used up', resets_at: resetsAt } },
  ],
};

const google = {
  path: /^\/v1beta\/models\/[\w.-]+:streamGenerateContent$/,
  key: (headers) => headers['x-goog-api-key'],
  read: ({ contents }) =>
    contents.flatMap(({ role, parts }) => {
      if (role === 'model') return [{ from: 'model' }];
      return parts.map(({ text = '', functionResponse }) =>
        functionResponse
          ? { from: 'tool', text: Object.values(functionResponse.response).join('\n') }
          : { from: 'user', text },
      );
    }),
  answer(id, model, { text, tool, input }) {
    const part = tool ? { functionCall: { id, name: tool, args: input } } : { text };
    const candidates = [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }];
    const usageMetadata = {
      promptTokenCount: 1000,
      candidatesTokenCount: 30,
      thoughtsTokenCount: 20,
    };
    return `data: ${JSON.stringify({ candidates, usageMetadata })}\n\n`;
  },
  badKey: [
    400,
    { error: { code: 400, message: 'Bad key', details: [{ reason: 'API_KEY_INVALID' }] } },
  ],
  quota() {
    const details = [{ violations: [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel' }] }];
    return [429, { error: { code: 429, message: 'Used up', details } }];
  },
};

export const DIALECTS = { anthropic, openai, google };
