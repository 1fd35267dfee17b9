import { tidyPath } from '../../text/file-patterns';
import { say } from '../../text/message';
import type { Guard } from './result';

/**
 * Whoever judges the criteria must also accept, by name, each exception that the audit let through.
 * It is reminded once, since that is more often forgotten than meant.
 */
export const requireAcceptance: Guard = ({ wired, task }, outputs) => {
  const accepted = ((outputs.accepted ?? []) as string[]).map(tidyPath);
  const open = wired.exceptions.filter(({ path }) => !accepted.includes(path));
  if (open.length === 0) return { kind: 'stands', outputs };
  const names = open.map(({ path }) => path).join(', ');
  if (!task.complaint) {
    const reason = say(
      `These exceptions were not accepted: ${names}. Name each in "accepted", or fail the story and say why.`,
      `以下例外未被接受：${names}。请在“accepted”中逐一列出，或判定该故事失败并说明原因。`,
    );
    return { kind: 'error', error: 'unusable', reason };
  }
  const detail = `The validator did not accept: ${names}. Put such a file back as it is on the branch \`base\`, or for \`untested\` add a test that fails without your change. If the story cannot be done that way, declare it again with a better reason.`;
  return {
    kind: 'failed',
    outputs,
    detail,
    reason: say(`These exceptions were not accepted: ${names}`, `以下例外未被接受：${names}`),
  };
};
