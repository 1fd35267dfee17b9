import fs from 'node:fs/promises';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import { readIfThere, writeDurably } from '../files';
import type { Home } from '../home';
import { keyIn, seal, unseal } from '../sealing';

const PURPOSE = 'model sign-in';

export const isSubscriptionToken = (credential: string): boolean =>
  credential.startsWith('sk-ant-oat');

const NO_CREDENTIAL = say(
  'That is no API key or subscription token. Paste a key from the Claude Console, or the token that "claude setup-token" prints, and nothing else.',
  '这不是 API 密钥或订阅令牌。请只粘贴 Claude 控制台中的密钥，或“claude setup-token”输出的令牌。',
);

/** A terminal wraps a long token, so a copy of it holds line breaks and indentation. */
function cleaned(pasted: string): string {
  const credential = pasted
    .replace(/\s*[\r\n]\s*/g, '')
    .trim()
    .replace(/^(?:export )?(?:ANTHROPIC_API_KEY|CLAUDE_CODE_OAUTH_TOKEN)=/, '')
    .replace(/^(["'])(.*)\1$/, '$2');
  const cannotCallModels = /^sk-ant-(?:admin|ort)/.test(credential);
  if (cannotCallModels || !/^[!-~]{8,4000}$/.test(credential)) throw new Refusal(NO_CREDENTIAL);
  return credential;
}

/** Keeps an API key or a subscription token, encrypted, for this machine's runner. */
export async function saveCredential(home: Home, pasted: string): Promise<void> {
  const credential = cleaned(pasted);
  await fs.mkdir(home.root, { recursive: true, mode: 0o700 });
  await writeDurably(home.signIn, seal(keyIn(home.secret), PURPOSE, credential));
}

export const forgetCredential = (home: Home): Promise<void> => fs.rm(home.signIn, { force: true });

/**
 * One that was sealed with another secret, as after a restore from another machine, counts as none.
 */
export async function savedCredential(home: Home): Promise<string | undefined> {
  const sealed = await readIfThere(home.signIn);
  return sealed && unseal(keyIn(home.secret), PURPOSE, sealed);
}
