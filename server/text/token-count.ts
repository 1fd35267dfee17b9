export const tokensAt = (text: string, index: number): number =>
  text.charCodeAt(index) < 128 ? 0.25 : 1;

/** An estimate: four ASCII characters, or one other, to a token. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let index = 0; index < text.length; index++) tokens += tokensAt(text, index);
  return Math.ceil(tokens);
}

/** Reads from a provider's cache cost next to nothing, and would drown the rest. */
export const countedTokens = (used: Record<'inputTokens' | 'outputTokens', number | null>) =>
  used.inputTokens === null ? null : used.inputTokens + (used.outputTokens ?? 0);
