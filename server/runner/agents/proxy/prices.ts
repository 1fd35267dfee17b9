import { calcPrice, findProvider } from '@pydantic/genai-prices';
import type { Price } from '../../../model/definitions/agent';
import type { Tokens } from './call-tally';

/** Clouds and gateways put their own words around a Claude model's name. */
const CLAUDE = /claude-(?:([a-z]+)-\d+(?:[-.]\d{1,2}(?!\d))?|\d(?:-\d)?-[a-z]+)/;

/** A model that is newer than the price list costs what the last one of its family does. */
function newestOf(family: string): string | undefined {
  return findProvider({ providerId: 'anthropic' })
    ?.models.map(({ id }) => id)
    .filter((id) => id.startsWith(`claude-${family}-`))
    .toSorted(new Intl.Collator('en', { numeric: true }).compare)
    .at(-1);
}

function listPrice(tokens: Tokens, model: string, providerApiUrl: string): number | null {
  const usage = {
    input_tokens: tokens.input + tokens.cached + tokens.writes,
    output_tokens: tokens.output,
    cache_read_tokens: tokens.cached,
    cache_write_tokens: tokens.writes,
    cache_write_1h_tokens: tokens.longWrites,
  };
  const [claude, family] = CLAUDE.exec(model) ?? [];
  if (!claude) {
    // The same model is free on the user's own server, so only its provider's address has a price.
    const provider = findProvider({ providerApiUrl });
    return (provider && calcPrice(usage, model, { provider })?.total_price) ?? null;
  }
  const atAnthropic = (name = '') => calcPrice(usage, name, { providerId: 'anthropic' });
  const found = atAnthropic(claude) ?? (family ? atAnthropic(newestOf(family)) : null);
  return found?.total_price ?? null;
}

/** A call's dollars, by the agent's own price or else the list's. Null where neither has one. */
export function costOf(
  tokens: Tokens,
  { model, url, price }: { model: string; url: string; price?: Price },
): number | null {
  if (!price) return listPrice(tokens, model, url);
  const input = (tokens.input + tokens.writes) * price.input;
  return (
    (input + tokens.output * price.output + tokens.cached * (price.cached ?? price.input)) / 1e6
  );
}
