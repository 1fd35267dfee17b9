import type { Price } from '../../../model/definitions/agent';
import type { Usage } from '../../../model/run/outcome';
import { pluck } from '../../../text/expressions/references';
import { estimateTokens } from '../../../text/token-count';
import { CallTally } from './call-tally';
import { costOf } from './prices';
import { type ReplyReader, jsonIn, replyReader } from './reply-events';

/** Reads what a call uses from its reply, as that passes through. */
export function meteredCall(
  { url, body }: { url: URL; body: Buffer },
  contentType: string,
  price: Price | undefined,
): ReplyReader & { usage: () => Usage } {
  const request = body.toString();
  // Bedrock and Vertex have the model in the address.
  const asked = pluck(jsonIn(request), ['model']) ?? url.pathname;
  const tally = new CallTally(estimateTokens(request), String(asked));
  function usage(): Usage {
    const tokens = tally.tokens();
    return {
      inputTokens: tokens.input + tokens.writes,
      outputTokens: tokens.output,
      cachedTokens: tokens.cached,
      costUsd: costOf(tokens, { model: tally.model, url: url.href, price }),
    };
  }
  return { ...replyReader(contentType, (event) => tally.take(event)), usage };
}
