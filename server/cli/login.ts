import { text } from 'node:stream/consumers';
import { findHome } from '../system/home';
import { forgetCredential, saveCredential } from '../system/sign-in/saved';
import { signInStatus } from '../system/sign-in/status';
import { say } from '../text/message';
import { Refusal } from '../text/refusal';
import { EXIT, answer, tell, words } from './terminal';

const QUESTION = say(
  'API key, or the token from "claude setup-token":',
  'API 密钥，或“claude setup-token”输出的令牌：',
);

const OVERRIDDEN = say(
  'It is saved, but this shell sets a sign-in of its own, which a server started from here uses instead.',
  '已保存，但当前终端的环境变量中另有登录信息，从这里启动的服务会优先使用后者。',
);

/** Never an argument, which other users and the shell's history could read. */
async function askForCredential(): Promise<string> {
  if (!process.stdin.isTTY) return text(process.stdin);
  const { default: password } = await import('@inquirer/password');
  return password({ message: words(QUESTION), mask: true }, { output: process.stderr }).catch(
    () => {
      throw new Refusal(say('Nothing was saved.', '未保存任何内容。'), 'conflict');
    },
  );
}

export async function login(options: { json?: boolean }): Promise<number> {
  await saveCredential(findHome(), await askForCredential());
  const status = await signInStatus(findHome());
  if (status.isOverridden) tell(OVERRIDDEN);
  answer(options, { source: status.source }, words(status.text));
  return EXIT.done;
}

export async function logout(options: { json?: boolean }): Promise<number> {
  await forgetCredential(findHome());
  const status = await signInStatus(findHome());
  answer(options, { source: status.source }, words(status.text));
  return EXIT.done;
}
