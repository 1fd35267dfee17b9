import type { Ruling } from '../../engine/commands/steering';
import { asksIfDone } from '../../engine/policy/cut-off';
import { isYes } from '../../model/run/command-request';
import type { LeafNode } from '../../model/run/node-state';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';

const DONE = /^\s*(?:done|skip|已?完成|跳过)[\s.!。]*$/i;
const AGAIN = /^\s*(?:(?:run (?:it )?)?again\b|retry\b|rerun\b|重试)/i;

/** Reads a person's answer to the question that a step is waiting at. */
export function readAnswer(asking: LeafNode, text: string): Ruling {
  if (!asksIfDone(asking)) return { allowsCommand: isYes(text) };
  if (DONE.test(text)) return { countsAsDone: true };
  if (AGAIN.test(text)) return {};
  throw new Refusal(say('Answer "again" or "done".', '请回答“重试”或“完成”。'));
}
