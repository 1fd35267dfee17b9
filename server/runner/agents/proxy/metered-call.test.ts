import { EventStreamCodec } from '@smithy/core/event-streams';
import { fromUtf8, toUtf8 } from '@smithy/core/serde';
import { expect, test } from 'vitest';
import { meteredCall } from './metered-call';

const FRAMINGS = {
  'text/event-stream': (event) => Buffer.from(`data: ${JSON.stringify(event)}\r\n\r\n`),
  'application/json': (event) => Buffer.from(JSON.stringify(event)),
  'application/vnd.amazon.eventstream': (event) =>
    new EventStreamCodec(toUtf8, fromUtf8).encode({
      headers: { ':event-type': { type: 'string', value: 'chunk' } },
      body: fromUtf8(JSON.stringify({ bytes: btoa(JSON.stringify(event)) })),
    }),
};

/** Plays a reply one byte at a time. */
function usageOf(
  events,
  { type = 'text/event-stream', url = 'http://model.test', model, price } = {},
) {
  const body = Buffer.from(JSON.stringify({ model, messages: 'word'.repeat(100) }));
  const call = meteredCall({ url: new URL(url), body }, type, price);
  for (const byte of Buffer.concat(events.map(FRAMINGS[type]))) call.take(Buffer.of(byte));
  call.end?.();
  return call.usage();
}

const used = { input_tokens: 100, cache_creation_input_tokens: 20, cache_read_input_tokens: 50 };
const MESSAGES = [
  { type: 'message_start', message: { usage: { ...used, output_tokens: 1 } } },
  { type: 'content_block_delta', delta: { text: 'word'.repeat(30) } },
  { type: 'message_delta', usage: { input_tokens: 0, output_tokens: 7 } },
];
const cached = { cached_tokens: 50 };

test.each([
  ['Messages', MESSAGES],
  ['Bedrock', MESSAGES, 'application/vnd.amazon.eventstream'],
  ['one document', [{ usage: { ...used, output_tokens: 7 } }], 'application/json'],
  [
    'Chat Completions',
    [{ usage: { prompt_tokens: 170, completion_tokens: 7, prompt_tokens_details: cached } }],
  ],
  [
    'Responses',
    [
      {
        response: { usage: { input_tokens: 170, output_tokens: 7, input_tokens_details: cached } },
      },
    ],
  ],
])('the counts of %s are read', (_, events, type) => {
  expect(usageOf(events, { type })).toEqual({
    inputTokens: 120,
    outputTokens: 7,
    cachedTokens: 50,
    costUsd: null,
  });
});

test('a server that gives no counts is estimated', () => {
  const usage = usageOf([
    { choices: [{ delta: { role: 'assistant', content: 'word'.repeat(9) } }] },
  ]);
  expect(usage).toMatchObject({ inputTokens: 104, outputTokens: 9 });
});

const MILLION_OUT = [{ usage: { input_tokens: 0, output_tokens: 1e6 } }];

test.each([
  [{ model: 'claude-sonnet-4-5-20250929' }, 15],
  [{ model: 'claude-opus-4-20250514' }, 75],
  [{ model: 'anthropic/claude-sonnet-4.5' }, 15],
  [{ url: 'http://model.test/model/us.anthropic.claude-haiku-4-5-20251001-v1:0/invoke' }, 5],
  [{ model: 'claude-sonnet-4-5', price: { input: 1, output: 2 } }, 2],
  [{ model: 'gpt-5', url: 'https://api.openai.com/v1/responses' }, 10],
  [{ model: 'gpt-5', url: 'http://localhost:8080/v1/chat/completions' }, null],
])('a million tokens from %j cost %s', (call, usd) => {
  expect(usageOf(MILLION_OUT, call).costUsd).toBe(usd);
});

test('a Claude model that is newer than the price list still has a price', () => {
  expect(usageOf(MILLION_OUT, { model: 'claude-opus-99' }).costUsd).toBeGreaterThan(0);
});

test("Gemini's thoughts count as output, and its call has a list price", () => {
  const usageMetadata = {
    promptTokenCount: 170,
    cachedContentTokenCount: 50,
    candidatesTokenCount: 4,
    thoughtsTokenCount: 3,
  };
  const url = 'https://generativelanguage.googleapis.com/v1beta/models/any:generateContent';
  const { costUsd, ...tokens } = usageOf([{ usageMetadata, modelVersion: 'gemini-2.5-pro' }], {
    url,
  });
  expect(tokens).toEqual({ inputTokens: 120, cachedTokens: 50, outputTokens: 7 });
  expect(costUsd).toBeGreaterThan(0);
});
