import { type Message, say } from '../../text/message';
import type { Home } from '../home';
import {
  NOT_SIGNED_IN,
  type SignIn,
  type Variables,
  overridesSaved,
  resolveSignIn,
  withSaved,
} from './resolve';
import { savedCredential } from './saved';

export interface SignInStatus {
  source: 'environment' | 'saved' | 'none';
  /** The environment holds a credential, so a saved one would not be used. */
  isOverridden: boolean;
  text: Message;
}

const NAMES: Record<SignIn['kind'], Message> = {
  key: say('an API key', 'API 密钥'),
  subscription: say('a subscription token', '订阅令牌'),
  gateway: say('a gateway', '网关'),
  bedrock: say('Amazon Bedrock', 'Amazon Bedrock'),
  vertex: say('Google Vertex AI', 'Google Vertex AI'),
};

/** Read for each attempt, so that a new sign-in needs no restart. */
export const machineVariables = async (home: Home): Promise<Variables> =>
  withSaved(process.env, await savedCredential(home));

export async function signInStatus(home: Home): Promise<SignInStatus> {
  const saved = await savedCredential(home);
  const signIn = resolveSignIn({}, withSaved(process.env, saved));
  const isOverridden = overridesSaved(process.env);
  if (!signIn) return { source: 'none', isOverridden, text: NOT_SIGNED_IN };
  const { en, zh } = NAMES[signIn.kind];
  if (saved && !isOverridden) {
    return {
      source: 'saved',
      isOverridden,
      text: say(`Sign-in: ${en}, saved in the data folder.`, `登录方式：${zh}，保存在数据目录中。`),
    };
  }
  return {
    source: 'environment',
    isOverridden,
    text: say(`Sign-in: ${en}, from the environment.`, `登录方式：${zh}，来自环境变量。`),
  };
}
