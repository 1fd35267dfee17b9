import { VENDORS, type Vendor, type VendorSignIn } from '../../../system/sign-in/vendors';
import { say } from '../../../text/message';
import { Refusal } from '../../../text/refusal';
import type { Upstream } from './key-proxy';

/** Gives the address of each path that `paths` allows. */
export function below(base: string, paths: RegExp): Upstream['locate'] {
  if (!/^https?:$/.test(URL.parse(base)?.protocol ?? '')) {
    throw new Refusal(
      say(
        `The model's address must start with https:// or http://, and is "${base}".`,
        `模型地址必须以 https:// 或 http:// 开头，当前为“${base}”。`,
      ),
    );
  }
  return (path) => (paths.test(path) ? base.replace(/\/+$/, '') + path : undefined);
}

/** A region or a project becomes part of the address that a credential is sent to. */
export function requireName(variable: string, value: string | undefined): string {
  if (value && /^[a-z\d][a-z\d-]*$/.test(value)) return value;
  throw new Refusal(
    say(
      `Set ${variable} to a name of small letters, digits and hyphens. It is "${value ?? ''}".`,
      `请将 ${variable} 设为由小写字母、数字和连字符组成的名称，当前为“${value ?? ''}”。`,
    ),
  );
}

const MESSAGES_API = /^\/v1\/(?:messages(?:\/count_tokens)?|models(?:\/\w[\w.-]*)?)$/;

export const anthropicUpstream = ({
  url = 'https://api.anthropic.com',
  headers,
}: VendorSignIn): Upstream => ({
  locate: below(url, MESSAGES_API),
  authorize: async () => headers,
});

export const chatCompletionsUpstream = (url: string, key: string | undefined): Upstream => ({
  locate: below(url, /^\/chat\/completions$/),
  authorize: async (): Promise<Record<string, string>> =>
    key ? { authorization: `Bearer ${key}` } : {},
});

const OPENAI_API = /^\/(?:responses(?:\/compact)?|chat\/completions)$/;
const GEMINI_API =
  /^\/v1(?:beta)?\/models\/[\w.-]+:(?:generateContent|streamGenerateContent|countTokens)$/;

function locateAt(vendor: Vendor, signIn: VendorSignIn): Upstream['locate'] {
  switch (vendor) {
    case 'anthropic':
      return anthropicUpstream(signIn).locate;
    case 'google':
      return below(signIn.url ?? 'https://generativelanguage.googleapis.com', GEMINI_API);
    case 'openai': {
      // The version is part of OpenAI's address, and a gateway may have another.
      const locate = below(signIn.url ?? 'https://api.openai.com/v1', OPENAI_API);
      return (path) => locate(path.replace(/^\/v1(?=\/)/, ''));
    }
  }
}

/** For the agents other than Claude Code. */
export const vendorUpstream = (vendor: Vendor, signIn: VendorSignIn): Upstream => ({
  locate: locateAt(vendor, signIn),
  authorize: async () => signIn.headers,
  renewal: say(
    `The key was refused. Renew ${VENDORS[vendor].key}, then resume.`,
    `密钥被拒绝。请更新 ${VENDORS[vendor].key} 后继续。`,
  ),
});
