import type { Product, Vendor } from '@/server/model/definitions/agent-products';

/** Offered in the menus. Any other name can be typed. */
export const MODELS: Record<Product, string[]> = {
  claude: ['opus', 'sonnet', 'haiku'],
  codex: ['gpt-6.3-astra', 'gpt-6.2-sol', 'gpt-6-luna'],
  gemini: ['pro', 'flash', 'flash-lite'],
  opencode: ['anthropic/claude-sonnet-5-5', 'openai/gpt-6.2-sol', 'google/gemini-3.1-pro-preview'],
};

interface Status {
  product: Product;
  isReady: boolean;
  signedInTo: Vendor[];
}

interface Choice {
  agent: Product;
  model?: string;
}

/** Each agent that is ready, once for each vendor that it can call. */
const choicesAmong = (statuses: Status[]) =>
  statuses
    .filter(({ isReady }) => isReady)
    .flatMap(({ product, signedInTo }) =>
      signedInTo.map((vendor) => {
        const model = MODELS[product].find((name) => name.startsWith(`${vendor}/`));
        return { vendor, choice: { agent: product, model } };
      }),
    );

/**
 * A coder and a validator of different vendors, where this machine has two. The coder stays who it
 * is, if it is ready.
 */
export function suggestPair(
  statuses: Status[],
  currentCoder: string,
): { coder: Choice; validator: Choice } | undefined {
  const choices = choicesAmong(statuses);
  const coder = choices.find(({ choice }) => choice.agent === currentCoder) ?? choices[0];
  const validator = choices.find(({ vendor }) => vendor !== coder?.vendor);
  return coder && validator && { coder: coder.choice, validator: validator.choice };
}
