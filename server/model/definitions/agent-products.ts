import type { Agent } from './agent';

export type Vendor = 'anthropic' | 'openai' | 'google';

/** The coding agents that the harness knows by name. Each has a built-in agent of that name. */
export type Product = 'claude' | 'codex' | 'gemini' | 'opencode';

/** For a model that is named as `VENDOR/NAME`. */
export const vendorOfModel = (model: string): Vendor | undefined =>
  /^(anthropic|openai|google)\//.exec(model)?.[1] as Vendor | undefined;

export function productOf(agent: Agent): Product | undefined {
  if (agent.type === 'claude-code') return 'claude';
  if (agent.type === 'codex') return 'codex';
  return agent.type === 'acp' ? agent.profile : undefined;
}

/** Whose API a known agent calls. opencode sends any other model to an OpenAI-compatible one. */
export function vendorOf(product: Product, model = ''): Vendor {
  if (product === 'opencode') return vendorOfModel(model) ?? 'openai';
  return ({ claude: 'anthropic', codex: 'openai', gemini: 'google' } as const)[product];
}

const CLAUDE_NAME = /^(?:opus|sonnet|haiku|claude-)/;

/**
 * The model that an agent uses when a role, a skill or `stronger_model` asks for one. Claude Code's
 * names for its models mean nothing to the other known agents, which then keep their own.
 */
export function modelFor(agent: Agent, asked: string | undefined): string | undefined {
  const isOtherProduct = (productOf(agent) ?? 'claude') !== 'claude';
  return asked === undefined || (isOtherProduct && CLAUDE_NAME.test(asked)) ? agent.model : asked;
}
