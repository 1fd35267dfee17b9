import type { Job } from '../../model/protocol/job';
import { isYes, spelledOut } from '../../model/run/command-request';
import { answerLead } from '../../model/run/note';
import type { Code, Outcome } from '../../model/run/outcome';
import { say } from '../../text/message';
import type { Attempt } from '../attempt/context';
import { addedDependencies, listsDependencies } from '../audit/dependencies';
import { currentCode } from '../workspace/advance';

async function addedIn({ repository }: Attempt, { base, head }: Code): Promise<string[]> {
  const added: string[] = [];
  for (const file of (await repository.changedFiles(base, head)).filter(listsDependencies)) {
    const before = (await repository.readFile(base, file)) ?? '';
    const after = (await repository.readFile(head, file)) ?? '';
    added.push(...addedDependencies(file, before, after).map((name) => `${file}: ${name}`));
  }
  return added;
}

/** A yes holds for later rounds. After a no, a writer that insists has the person asked again. */
function answerTo({ task }: Job, question: string): string | undefined {
  const lead = answerLead(question);
  const note = task.notes.findLast(({ kind, text }) => kind === 'answer' && text.startsWith(lead));
  const answer = note?.text.slice(lead.length);
  return answer !== undefined && (isYes(answer) || note?.round === task.round) ? answer : undefined;
}

/** A new dependency takes a person's yes. It is a question, so `--yes` does not give it. */
export async function askAboutDependencies(attempt: Attempt): Promise<Outcome> {
  const code = currentCode(attempt.job);
  const added = await addedIn(attempt, code);
  const outputs = { added };
  if (added.length === 0) return { kind: 'passed', outputs, code };

  const list = spelledOut(added.map((each) => `- ${each}`).join('\n'));
  const question = `The change adds dependencies. Answer "yes" to allow them; any other answer goes back to its writer.\n此改动新增了依赖。回答“是”表示允许；其他回答将退回给编写者。\n${list}`;
  const answer = answerTo(attempt.job, question);
  if (answer === undefined) return { kind: 'asked', outputs, question };
  if (isYes(answer)) return { kind: 'passed', outputs, code };
  return {
    kind: 'failed',
    outputs,
    code,
    reason: say(`A person refused: ${added.join(', ')}`, `以下依赖已被拒绝：${added.join(', ')}`),
    detail: `A person refused these dependencies. Take them out, and do without.\n${list}\n\nThey said: ${answer}`,
  };
}
