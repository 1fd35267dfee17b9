import { type Definitions, skillOf } from '../../model/definitions/definitions';
import { type Step, allSteps } from '../../model/definitions/workflow';
import { CHECK_ARTIFACT_TITLES } from '../../model/run/artifacts';
import { type Message, say, verbatim } from '../../text/message';

type Titles = Record<string, Message | undefined>;

/**
 * What people see in place of a step's id or an artifact's name, where the run's definitions say.
 */
export function titlesIn({ workflow, onRequest, skills }: Definitions): {
  steps: Titles;
  artifacts: Titles;
} {
  const steps = allSteps([...workflow.steps, ...onRequest]).map(({ id, title }) => [id, title]);
  const artifacts = Object.values(skills).flatMap((skill) =>
    skill.artifacts.map(({ name, title }) => [name, title]),
  );
  const titled = (entries: unknown[][]): Titles =>
    Object.fromEntries(entries.filter(([, title]) => title));
  return { steps: titled(steps), artifacts: { ...CHECK_ARTIFACT_TITLES, ...titled(artifacts) } };
}

export const questionTitle = (command: string | undefined): Message =>
  command
    ? say('An agent asks to run a command', '智能体请求运行命令')
    : say('An agent has a question', '智能体有一个问题');

export function gateTitle(definitions: Definitions, step: Step): Message {
  const { en, zh } = step.title ?? verbatim(step.id);
  return skillOf(definitions, step)?.review_title ?? say(`Review: ${en}`, `审批：${zh}`);
}
