import type { Skill } from '../../model/definitions/skill';
import type { ActiveAttempt, LeafNode } from '../../model/run/node-state';
import type { Outcome, Verdict } from '../../model/run/outcome';
import { joinMessages, say } from '../../text/message';

const QUESTION = say(
  'This step was cut off, and may already have had its effect outside the repository. Answer "again" to run it again, or "done" to go on without it.',
  '此步骤被中断，可能已对仓库之外产生了影响。回答“重试”再次运行，或回答“完成”跳过它继续。',
);

const ASKED: Verdict = {
  kind: 'asked',
  outputs: { cut_off: true },
  question: `${QUESTION.en}\n${QUESTION.zh}`,
};

/**
 * For a step that is not safe to repeat: being cut off becomes a question, and a hang or a crash
 * blocks it unless its skill asks for retries.
 */
export function askIfCutOff(outcome: Outcome, skill: Skill | undefined): Outcome {
  if (outcome.kind !== 'error') return outcome;
  if (outcome.error === 'lost' || outcome.error === 'stopped') return ASKED;
  if (skill?.retry || (outcome.error !== 'timeout' && outcome.error !== 'crash')) return outcome;
  const warning = say(
    'It may have had part of its effect, so it was not run again.',
    '它可能已产生部分影响，因此没有再次运行。',
  );
  return { kind: 'stuck', reason: joinMessages([outcome.reason, warning]) };
}

/** The same for an attempt that a person's stop takes away. */
export const askAfterDrop = ({ id, inputs, onlyOnce }: ActiveAttempt): LeafNode =>
  onlyOnce ? { result: { version: id, inputs, verdict: ASKED } } : {};

export const asksIfDone = ({ result }: LeafNode): boolean =>
  result?.verdict.kind === 'asked' && result.verdict.outputs.cut_off === true;
