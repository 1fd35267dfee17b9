import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import {
  APICallError,
  type LanguageModel,
  type ModelMessage,
  type SystemModelMessage,
  type ToolSet,
  streamText,
} from 'ai';
import { Agent as Connections } from 'undici';
import type { ApiAgent } from '../../../model/definitions/agent';
import type { Outcome } from '../../../model/run/outcome';
import { resolveSignIn } from '../../../system/sign-in/resolve';
import { machineVariables } from '../../../system/sign-in/status';
import { pluck } from '../../../text/expressions/references';
import { errorText, say } from '../../../text/message';
import { Refusal } from '../../../text/refusal';
import type { Attempt } from '../../attempt/context';
import { resolveVariables } from '../../workspace/environment';
import { type ModelFailure, failureToConnect } from '../proxy/failure';
import { type KeyProxy, type Upstream, withKeyProxy } from '../proxy/key-proxy';
import { anthropicUpstream, chatCompletionsUpstream } from '../proxy/upstream';

async function upstreamFor(
  { job, machine }: Attempt,
  { name, provider, base_url, api_key }: ApiAgent,
): Promise<Upstream> {
  const key = api_key && resolveVariables(job, { api_key }).api_key;
  if (provider === 'anthropic') {
    const own = { ANTHROPIC_API_KEY: key, ANTHROPIC_BASE_URL: base_url?.replace(/\/v1\/?$/, '') };
    const signIn = resolveSignIn(own, await machineVariables(machine.home));
    if (signIn?.kind === 'key' || signIn?.kind === 'gateway') return anthropicUpstream(signIn);
    throw new Refusal(
      say(
        `The agent "${name}" needs an api_key, or a runner that is signed in with an API key or a gateway.`,
        `智能体“${name}”需要 api_key，或需要执行器以 API 密钥或网关登录。`,
      ),
    );
  }
  const url = base_url ?? (provider === 'deepseek' ? 'https://api.deepseek.com' : undefined);
  if (url) return chatCompletionsUpstream(url, key);
  throw new Refusal(
    say(
      `The agent "${name}" needs a base_url, such as http://localhost:8080/v1.`,
      `智能体“${name}”需要 base_url，例如 http://localhost:8080/v1。`,
    ),
  );
}

/**
 * Node's own `fetch` gives up after 300 s of quiet, which a local model can take to read a prompt.
 */
const patient = new Connections({ headersTimeout: 0, bodyTimeout: 0 });
const patientFetch: typeof fetch = (url, init) =>
  fetch(url, { ...init, dispatcher: patient } as RequestInit);

const CACHE_MARK = { anthropic: { cacheControl: { type: 'ephemeral' } } };

export interface ModelRequest {
  system: string;
  messages: ModelMessage[];
  tools?: ToolSet;
  signal: AbortSignal;
}

/**
 * OpenAI's newer models name the parameter that they want instead. Most other servers know only the
 * old one.
 */
const wantsCompletionTokens = (error: unknown): boolean =>
  APICallError.isInstance(error) &&
  error.statusCode === 400 &&
  error.message.includes('max_completion_tokens');

/**
 * llama.cpp answers 500 when it cannot parse what the model wrote. That is the model's slip, and no
 * outage to wait out.
 */
export const isGarbledReply = (error: unknown): boolean =>
  /^Failed to parse (?:input|tool call)/.test(messageOf(error));

const NO_TOOLS = [
  /(?:not support\w*|unsupported|unrecognized|unknown)\b[^.]{0,40}\b(?:tools?|tool[_ ](?:use|call\w*|choice)|function[_ ]call\w*)\b/i,
  /\b(?:tools?|tool_choice|function[_ ]call\w*)\b[^.]{0,40}\b(?:not (?:currently |yet )?(?:supported|enabled)|unsupported|requires --)/i,
  /No endpoints found that support tool/i,
];

/** No status code says this, so it is told by the words of Ollama, llama.cpp, vLLM and the like. */
export const refusesTools = (error: unknown): boolean =>
  NO_TOOLS.some((pattern) => pattern.test(messageOf(error)));

/** An error in mid-stream is the provider's own object, or its text. */
const messageOf = (error: unknown): string => String(pluck(error, ['message']) ?? errorText(error));

const TOO_LONG = /exceeds the available context|maximum context length|prompt is too long/i;

/** An `api` agent's model, behind the key proxy. */
export class Model {
  private readonly model: LanguageModel;
  private limitParameter = 'max_tokens';

  constructor(
    private readonly agent: ApiAgent,
    private readonly proxy: KeyProxy,
  ) {
    const { provider, model = '' } = agent;
    const connection = { apiKey: proxy.key, fetch: patientFetch };
    const transformRequestBody = ({ max_tokens, ...body }: Record<string, unknown>) => ({
      ...body,
      [this.limitParameter]: max_tokens,
    });
    this.model =
      provider === 'anthropic'
        ? createAnthropic({ ...connection, baseURL: `${proxy.url}/v1` })(model)
        : createOpenAICompatible({
            ...connection,
            name: provider,
            baseURL: proxy.url,
            includeUsage: true,
            transformRequestBody,
          })(model);
  }

  async reply(request: ModelRequest) {
    try {
      return await this.stream(request);
    } catch (error) {
      if (this.limitParameter !== 'max_tokens' || !wantsCompletionTokens(error)) throw error;
      this.limitParameter = 'max_completion_tokens';
      return this.stream(request);
    }
  }

  private async stream({ system, messages, tools, signal }: ModelRequest) {
    const markedSystem: SystemModelMessage = {
      role: 'system',
      content: system,
      providerOptions: CACHE_MARK,
    };
    const marked = messages.map((message, index) =>
      index === 0 || index === messages.length - 1
        ? { ...message, providerOptions: CACHE_MARK }
        : message,
    );
    const result = streamText({
      model: this.model,
      instructions: markedSystem,
      messages: marked,
      tools,
      maxOutputTokens: this.agent.max_output_tokens,
      temperature: this.agent.temperature,
      maxRetries: 0,
      abortSignal: signal,
      onError: () => undefined,
    });
    for await (const part of result.stream) if (part.type === 'error') throw part.error;
    signal.throwIfAborted();
    const [text, toolCalls, replies] = await Promise.all([
      result.text,
      result.toolCalls,
      result.responseMessages,
    ]);
    return { text, toolCalls, messages: replies };
  }

  /**
   * What a failed `reply` means for the attempt. A stream that broke off after its start is an
   * outage.
   */
  failure(error: unknown): ModelFailure | Extract<Outcome, { kind: 'stuck' }> {
    const cause = messageOf(error).slice(0, 1000);
    if (!TOO_LONG.test(cause)) return this.proxy.lastFailure() ?? failureToConnect(cause);
    return {
      kind: 'stuck',
      reason: say(
        `The request is too long for the model: ${cause}\nGive the server a larger context and resume, or lower the agent's context_tokens and start a new run.`,
        `请求超出了模型的上下文：${cause}\n请增大服务端的上下文后继续，或调低智能体的 context_tokens 后重新开始运行。`,
      ),
    };
  }
}

export async function withModel<T>(
  attempt: Attempt,
  agent: ApiAgent,
  work: (model: Model) => Promise<T>,
): Promise<T> {
  return withKeyProxy(await upstreamFor(attempt, agent), attempt, (proxy) =>
    work(new Model(agent, proxy)),
  );
}
