import type { Job, NamedFile } from '../../model/protocol/job';
import { PROMPT_ARTIFACT } from '../../model/run/artifacts';
import type { Outcome } from '../../model/run/outcome';
import { say } from '../../text/message';
import { runAgentStep } from './agent-step';
import type { Attempt } from './context';
import { fillPrompt } from './context-budget';

type Pass = Extract<Outcome, { kind: 'passed' }>;

const under = (folder: string, files: NamedFile[]): NamedFile[] =>
  files.map((file) => ({ ...file, name: `${folder}/${file.name}` }));

function checkersJob({ job, produced }: Attempt, claimed: Pass): Job {
  const values = {
    'first.task': fillPrompt({ ...job, skill: { ...job.skill, context_budget: undefined } }).text,
    'first.claim': claimed.outputs,
    'first.focus': job.skill.second_check?.prompt,
  };
  const params = { task: '${first.task}', claim: '${first.claim}', focus: '${first.focus}' };
  return {
    ...job,
    ...job.secondCheck,
    inputs: [
      ...job.inputs,
      ...under(
        'claim',
        produced.artifacts.filter(({ name }) => name !== PROMPT_ARTIFACT),
      ),
    ],
    task: {
      ...job.task,
      params,
      values,
      complaint: undefined,
      source: { ...job.task.source, code: claimed.code },
    },
  };
}

/**
 * An agent step whose pass, if the skill asks for it, stands only once another agent in a clean
 * checkout agrees.
 */
export async function runCheckedAgentStep(attempt: Attempt): Promise<Outcome> {
  const claimed = await runAgentStep(attempt);
  if (!attempt.job.secondCheck || claimed.kind !== 'passed') return claimed;

  const produced: Attempt['produced'] = { artifacts: [] };
  const second = await runAgentStep({
    ...attempt,
    job: checkersJob(attempt, claimed),
    produced,
    inbox: undefined,
  }).finally(() => {
    attempt.produced.artifacts.push(...under('second-check', produced.artifacts));
  });
  if (second.kind === 'passed') return claimed;
  if (second.kind !== 'failed') return second;
  return {
    kind: 'failed',
    overruled: true,
    outputs: { ...claimed.outputs, status: 'FAIL' },
    code: claimed.code,
    detail: `You reported PASS, but an independent agent disagreed:\n\n${second.detail}`,
    reason: say(
      `The second check disagreed: ${second.reason.en}`,
      `复核未通过：${second.reason.zh}`,
    ),
  };
}
