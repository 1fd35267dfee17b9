import { isRecord, pluck } from '../../../text/expressions/references';
import { estimateTokens } from '../../../text/token-count';

/** What one call used. No token is in two of these, except that `longWrites` are among `writes`. */
export interface Tokens {
  input: number;
  output: number;
  /** Read from the provider's cache. */
  cached: number;
  /** Written to it, and written for an hour, which costs more. */
  writes: number;
  longWrites: number;
}

/** Where Anthropic's Messages, OpenAI's Chat Completions and Responses, and Gemini put each count. */
const FIELDS = {
  input: ['input_tokens', 'prompt_tokens', 'promptTokenCount'],
  output: ['output_tokens', 'completion_tokens', 'candidatesTokenCount'],
  thoughtsBesideOutput: ['thoughtsTokenCount'],
  cached: ['cache_read_input_tokens'],
  cachedAmongInput: [
    'prompt_tokens_details.cached_tokens',
    'input_tokens_details.cached_tokens',
    'prompt_cache_hit_tokens',
    'cachedContentTokenCount',
  ],
  writes: ['cache_creation_input_tokens'],
  longWrites: ['cache_creation.ephemeral_1h_input_tokens'],
};
type Field = keyof typeof FIELDS;

const WRITTEN = /^(?:text|thinking|partial_json|content|reasoning(?:_content)?|arguments)$/;

/** What the model wrote in a piece of a reply. */
function textIn(value: unknown, isWritten = true): string {
  if (typeof value === 'string') return isWritten ? value : '';
  if (typeof value !== 'object' || value === null) return '';
  return Object.entries(value)
    .map(([key, each]) => textIn(each, WRITTEN.test(key)))
    .join('');
}

/**
 * Counts one call from the events of its reply. Providers give the output's count last, so until
 * then, and for a reply that is cut off, it is estimated from what has arrived.
 */
export class CallTally {
  private readonly reported: Partial<Record<Field, number>> = {};
  private estimatedOutput = 0;
  private isOutputFinal = false;
  private unweighed = '';

  constructor(
    private readonly estimatedInput: number,
    public model = '',
  ) {}

  take(event: unknown): void {
    if (!isRecord(event)) return;
    const reply = [event.message, event.response].find(isRecord) ?? event;
    const model = reply.model ?? reply.modelVersion;
    if (typeof model === 'string' && model) this.model = model;
    this.unweighed += textIn(event.delta ?? event.choices ?? event.content ?? event.candidates);
    const usage = reply.usage ?? reply.usageMetadata;
    if (!isRecord(usage)) return;
    for (const [field, paths] of Object.entries(FIELDS) as [Field, string[]][]) {
      const counts = paths.map((path) => pluck(usage, path.split('.')));
      const count = counts.find((each) => Number.isSafeInteger(each)) as number | undefined;
      // Counts only grow, and some gateways repeat them as zero.
      if (count !== undefined) this.reported[field] = Math.max(count, this.reported[field] ?? 0);
    }
    this.isOutputFinal = event.type !== 'message_start' && this.reported.output !== undefined;
  }

  tokens(): Tokens {
    const { input = this.estimatedInput, output = 0, cachedAmongInput = 0 } = this.reported;
    const { cached = 0, writes = 0, longWrites = 0, thoughtsBesideOutput = 0 } = this.reported;
    this.estimatedOutput += estimateTokens(this.unweighed);
    this.unweighed = '';
    const written = this.isOutputFinal ? output : Math.max(output, this.estimatedOutput);
    return {
      input: Math.max(0, input - cachedAmongInput),
      output: written + thoughtsBesideOutput,
      cached: Math.max(cached, cachedAmongInput),
      writes,
      longWrites: Math.min(longWrites, writes),
    };
  }
}
