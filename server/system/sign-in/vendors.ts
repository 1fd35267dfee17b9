import type { Vendor } from '../../model/definitions/agent-products';
import { type Message, say } from '../../text/message';
import { type SignIn, type Variables, resolveSignIn } from './resolve';

export type { Vendor };

interface VendorNames {
  /** The usual variables for its key and its address. */
  key: string;
  address: string;
  /** What the vendor's own libraries expect an address to end in. */
  basePath: string;
  /** The variables that the key proxy acts on, so that the agent needs none of them. */
  proxied: string[];
}

function names(key: string, address: string, basePath: string, more: string[] = []): VendorNames {
  return { key, address, basePath, proxied: [key, address, ...more] };
}

export const VENDORS: Record<Vendor, VendorNames> = {
  anthropic: names('ANTHROPIC_API_KEY', 'ANTHROPIC_BASE_URL', '', [
    'ANTHROPIC_AUTH_TOKEN',
    'ANTHROPIC_CUSTOM_HEADERS',
    'CLAUDE_CODE_OAUTH_TOKEN',
  ]),
  openai: names('OPENAI_API_KEY', 'OPENAI_BASE_URL', '/v1'),
  google: names('GEMINI_API_KEY', 'GOOGLE_GEMINI_BASE_URL', ''),
};

export type VendorSignIn = Pick<SignIn, 'url' | 'headers'>;

/**
 * How an agent other than Claude Code reaches a vendor. Its file sets the variables `own`. That
 * file is in the repository, so an address that it names never gets a key of the runner's.
 */
export function vendorSignIn(
  vendor: Vendor,
  own: Variables,
  runner: Variables,
): VendorSignIn | undefined {
  if (vendor === 'anthropic') {
    // A subscription is for Claude Code alone, and the clouds speak other protocols.
    const signIn = resolveSignIn(own, runner);
    return signIn?.kind === 'key' || signIn?.kind === 'gateway' ? signIn : undefined;
  }
  const { key: keyName, address } = VENDORS[vendor];
  const url = own[address] || runner[address] || undefined;
  const key = (own[keyName] || (own[address] ? '' : runner[keyName]))?.trim();
  if (!key) return url ? { url, headers: {} } : undefined;
  return {
    url,
    headers: vendor === 'google' ? { 'x-goog-api-key': key } : { authorization: `Bearer ${key}` },
  };
}

export function notSignedInTo(vendor: Vendor): Message {
  const { key } = VENDORS[vendor];
  return say(
    `This agent needs an API key. Set ${key} where the harness starts, or name a secret for it in the agent's file, then resume.`,
    `此智能体需要 API 密钥。请在启动环境中设置 ${key}，或在智能体文件中为其指定密钥，然后继续。`,
  );
}
