export const tokensAt = (text: string, index: number): number =>
  text.charCodeAt(index) < 128 ? 0.25 : 1;

/** An estimate: four ASCII characters, or one other, to a token. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let index = 0; index < text.length; index++) tokens += tokensAt(text, index);
  return Math.ceil(tokens);
}
