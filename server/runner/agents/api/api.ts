import { type JSONSchema7, type ModelMessage, jsonSchema } from 'ai';
import { z } from 'zod';
import type { ApiAgent } from '../../../model/definitions/agent';
import { resultJsonSchema } from '../../../stories/guards/result';
import { say } from '../../../text/message';
import { estimateTokens } from '../../../text/token-count';
import type { Attempt } from '../../attempt/context';
import { Gatekeeper } from '../../policy/gatekeeper';
import type { Workspace } from '../../workspace/workspace';
import {
  type AgentEnding,
  type Assignment,
  type RunAgent,
  agentEnvironment,
  endingWithoutResult,
} from '../agent';
import { browserTool } from './browser';
import { Conversation, fit } from './conversation';
import { type Model, isGarbledReply, refusesTools, withModel } from './model';
import { type Call, FINISH, callInText } from './reply';
import { type Tool, ToolError, toolsFor } from './tools';

// They would go to the runner's terminal, where nobody can act on them.
globalThis.AI_SDK_LOG_WARNINGS = false;

/** This many replies that cannot be parsed end the attempt. */
const MAX_SLIPS = 3;
const MANNER = `Your context is small, and old results drop out of it, so say briefly what you learned before each call. The structured output tool is \`${FINISH}\`.`;
const IN_TEXT = 'To use a tool, reply with one JSON object: {"tool": NAME, "input": {…}}.';

/** The agents whose server has refused tools. Each run asks once, since a server can be changed. */
const withoutTools = new Set<string>();
const keyOf = ({ job }: Attempt, { name, model }: ApiAgent): string =>
  JSON.stringify([job.runId, name, model]);

/** A model behind an API, in a small loop of the harness's own. */
export const runApi: RunAgent<'api'> = (attempt, workspace, agent, assignment) => {
  const browser = assignment.preview.browser
    ? browserTool(attempt, workspace, assignment.preview.browser)
    : undefined;
  const moreTools: Record<string, Tool> = browser ? { browser: browser.tool } : {};
  return withModel(attempt, agent, (model) =>
    converse(attempt, workspace, agent, assignment, { model, moreTools }),
  ).finally(browser?.close);
};

async function converse(
  attempt: Attempt,
  workspace: Workspace,
  agent: ApiAgent,
  assignment: Assignment,
  { model, moreTools }: { model: Model; moreTools: Record<string, Tool> },
): Promise<AgentEnding> {
  const { prompt, preview, conflicts, objection } = assignment;
  const sendsTools = agent.tool_calls && !withoutTools.has(keyOf(attempt, agent));
  const { job, log, stopped } = attempt;
  const timeLimit = AbortSignal.timeout(job.skill.timeout * 1000);
  const gatekeeper = new Gatekeeper(attempt, workspace, conflicts);
  const tools = {
    ...toolsFor(
      attempt,
      workspace,
      gatekeeper,
      agentEnvironment(attempt, workspace, agent, preview),
      timeLimit,
    ),
    ...moreTools,
  };
  const described = Object.entries(tools).map(([name, { description, schema }]) => ({
    name,
    description,
    schema: z.toJSONSchema(schema, { io: 'input', target: 'draft-7' }) as object,
  }));
  described.push({
    name: FINISH,
    description: 'Gives your result, and ends your work.',
    schema: resultJsonSchema(job.skill),
  });
  const offered = Object.fromEntries(
    described.map(({ name, description, schema }) => [
      name,
      { description, inputSchema: jsonSchema(schema as JSONSchema7) },
    ]),
  );
  const budget = Math.min(job.skill.context_budget?.max_tokens ?? Infinity, agent.context_tokens);
  const manual = sendsTools ? '' : `\n\n${IN_TEXT} The tools: ${JSON.stringify(described)}`;
  const conversation = new Conversation(
    prompt,
    MANNER,
    Math.max(1500, budget - estimateTokens(manual || JSON.stringify(described))),
    {
      bindsThinking: agent.provider === 'anthropic',
    },
  );

  let slips = 0;
  async function answer({ name, input }: Call, tokens: number): Promise<string> {
    if (name === FINISH) {
      const slip = await objection?.(input);
      if (slip) throw new ToolError(slip);
      return 'Done.';
    }
    const tool = Object.hasOwn(tools, name) ? tools[name] : undefined;
    if (!tool) {
      throw new ToolError(
        `There is no tool ${name}. There are: ${Object.keys(offered).join(', ')}.`,
      );
    }
    return tool.use(input, tokens);
  }

  /** Messages join the conversation between two turns. */
  function hearMessages(): void {
    attempt.inbox?.listen((content) => {
      conversation.add({ messages: [{ role: 'user', content }], digest: content });
      attempt.inbox?.markHeard();
    });
    attempt.inbox?.listen(undefined);
  }

  for (let turn = 0; turn < agent.max_turns && slips < MAX_SLIPS; turn++) {
    // The first turn may yet be started again without tools.
    if (turn > 0) hearMessages();
    const { system, messages } = conversation.request();
    const signal = AbortSignal.any([stopped, timeLimit]);
    let reply;
    try {
      reply = await model.reply({
        system: system + manual,
        messages,
        tools: sendsTools ? offered : undefined,
        signal,
      });
    } catch (error) {
      stopped.throwIfAborted();
      if (sendsTools && turn === 0 && refusesTools(error)) {
        log.note('The server does not support tools, so the model writes its calls as text.');
        withoutTools.add(keyOf(attempt, agent));
        return converse(attempt, workspace, agent, assignment, { model, moreTools });
      }
      if (isGarbledReply(error)) {
        log.note("The server could not parse the model's reply.", true);
        slips++;
        continue;
      }
      return timeLimit.aborted
        ? endingWithoutResult(agent, { kind: 'timedOut', tail: '' })
        : model.failure(error);
    }
    if (reply.text.trim()) log.write({ kind: 'text', text: reply.text });

    const written = reply.toolCalls.length === 0 ? callInText(reply.text) : undefined;
    if (!written) attempt.inbox?.agentSaid(reply.text);
    const calls = written
      ? [{ ...written, id: `text-${turn}` }]
      : reply.toolCalls.map(({ toolName, toolCallId, input }) => ({
          name: toolName,
          id: toolCallId,
          input,
        }));
    const results: (Call & { id: string; text: string; failed: boolean })[] = [];
    for (const call of calls) {
      log.write({ kind: 'tool', ...call });
      const tokens = conversation.resultTokens / calls.length;
      const { text, failed } = await answer(call, tokens).then(
        (said) => ({ text: said, failed: false }),
        (error: unknown) =>
          error instanceof ToolError
            ? { text: `Error: ${error.message}`, failed: true }
            : Promise.reject(error),
      );
      log.write({ kind: 'toolResult', id: call.id, text, failed });
      if (gatekeeper.request) return gatekeeper.request;
      if (call.name === FINISH && !failed) return { kind: 'result', result: call.input };
      results.push({
        ...call,
        failed,
        text: fit(log.mask.text(text), tokens, 'Ask for less at a time.'),
      });
    }
    slips += Number(calls.length === 0);

    const told: ModelMessage =
      reply.toolCalls.length > 0
        ? {
            role: 'tool',
            content: results.map(({ id, name, text }) => ({
              type: 'tool-result',
              toolCallId: id,
              toolName: name,
              output: { type: 'text', value: text },
            })),
          }
        : {
            role: 'user',
            content:
              results[0]?.text ??
              `That was no tool call, or it was cut short. ${IN_TEXT} End with \`${FINISH}\`.`,
          };
    const acts = results.map(
      ({ name, input, failed, text }) =>
        `- ${name} ${JSON.stringify(input).slice(0, 100)}${failed ? `: ${text.slice(0, 120)}` : ''}`,
    );
    const said = reply.messages.filter(({ role }) => role === 'assistant');
    conversation.add({
      messages: [...said, told],
      digest: [written ? '' : reply.text.slice(0, 400), ...acts].filter(Boolean).join('\n'),
    });
  }
  return {
    kind: 'error',
    error: 'unusable',
    reason: say(
      `The agent gave no result within its turns. It must end by calling ${FINISH}.`,
      `智能体在允许的轮数内没有给出结果。必须以调用 ${FINISH} 结束。`,
    ),
  };
}
