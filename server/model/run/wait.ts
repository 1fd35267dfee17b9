import { withoutMarkup } from '../../text/markdown';
import { type Message, say } from '../../text/message';
import { type Hold, describeHold } from './hold';

/** Why a step is not running. */
export type Wait =
  | { kind: 'step'; step: string; title?: Message }
  | { kind: 'upstream'; item: string; step?: string; title?: Message }
  | { kind: 'repair'; item: string }
  | { kind: 'blockedDependency'; item: string }
  | { kind: 'lookahead'; item: string }
  | { kind: 'exclusive'; item: string; path: string }
  | { kind: 'turn' }
  | { kind: 'mergeQueue'; ahead: number }
  | { kind: 'retry'; at: number; cause: Message }
  | { kind: 'held'; hold: Hold }
  | { kind: 'slot' }
  | { kind: 'atOnce'; limit: number; items: string[] }
  | { kind: 'gate' }
  | { kind: 'question'; question: string; command?: string }
  | { kind: 'blocked'; reason: Message; badInput?: boolean; byPerson?: boolean };

export function describeWait(wait: Wait): Message {
  switch (wait.kind) {
    case 'step':
      return say(`Waiting for the ${wait.step} step`, `等待“${wait.title?.zh ?? wait.step}”步骤`);
    case 'upstream':
      return wait.step
        ? say(
            `Waiting for ${wait.item} to pass ${wait.step}`,
            `等待 ${wait.item} 通过“${wait.title?.zh ?? wait.step}”`,
          )
        : say(`Waiting for ${wait.item} to finish`, `等待 ${wait.item} 完成`);
    case 'repair':
      return say(`Waiting for ${wait.item} to be repaired`, `等待 ${wait.item} 修复`);
    case 'blockedDependency':
      return say(`Needs ${wait.item}, which is blocked`, `依赖的 ${wait.item} 已受阻`);
    case 'lookahead':
      return say(
        `Waiting for ${wait.item} to land before building further on it`,
        `等待 ${wait.item} 合入后再继续`,
      );
    case 'exclusive':
      return say(
        `Waiting for ${wait.item}, which also writes ${wait.path}`,
        `等待同样写入 ${wait.path} 的 ${wait.item}`,
      );
    case 'turn':
      return say('Waiting for another step to finish writing', '等待另一个步骤写入完成');
    case 'mergeQueue':
      if (wait.ahead === 0) return say('First in the merge queue', '位于合并队列首位');
      return say(
        `In the merge queue, behind ${wait.ahead}`,
        `在合并队列中，前面还有 ${wait.ahead} 个`,
      );
    case 'retry':
      return say(`Will be tried again: ${wait.cause.en}`, `稍后重试：${wait.cause.zh}`);
    case 'held':
      return describeHold(wait.hold);
    case 'slot':
      return say('Waiting for a free slot', '等待空闲名额');
    case 'atOnce':
      return say(
        `Waiting for its turn after ${wait.items.join(', ')}: the workflow does ${wait.limit} at a time`,
        `排在 ${wait.items.join('、')} 之后：该工作流每次只处理 ${wait.limit} 项`,
      );
    case 'gate':
      return say('Waiting for review', '等待审批');
    case 'question': {
      const question = wait.command ? wait.question : withoutMarkup(wait.question);
      return say(`Waiting for an answer: ${question}`, `等待回答：${question}`);
    }
    case 'blocked':
      return wait.reason;
  }
}
