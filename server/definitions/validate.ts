import { agentSchema } from '../model/definitions/agent';
import { skillFileSchema } from '../model/definitions/skill';
import { workflowSchema } from '../model/definitions/workflow';
import { configSchema, resolveSettings } from '../model/settings/settings';
import { type Message, say } from '../text/message';
import { unknownAgentNames } from './agent-names';
import { freeze } from './freeze';
import type { Library } from './library';
import { noting } from './yaml-file';

export const FILE_SCHEMAS = {
  config: configSchema,
  task: workflowSchema,
  skill: skillFileSchema,
  agent: agentSchema,
};

/** Every mistake in a project's definitions, one to a line. */
export function findMistakes(library: Library): Message[] {
  const faults = unknownAgentNames(library);
  for (const name of library.names('agents')) noting(faults, () => library.agent(name));
  for (const name of library.names('skills')) noting(faults, () => library.skill(name));
  for (const name of library.names('tasks')) {
    noting(faults, () => freeze(library, library.task(name), resolveSettings(), 'claude'));
  }
  for (const [name, file] of library.own) {
    if (
      /^skills\/[^/]+\/prompt\.md$/.test(name) &&
      !library.names('skills').includes(name.split('/')[1] ?? '')
    ) {
      faults.push(
        say(
          `${file.name}:1: There is no skill.yaml beside it. Add one.`,
          `${file.name}:1: 旁边缺少 skill.yaml，请添加。`,
        ),
      );
    }
  }
  const lines = faults.flatMap(({ en, zh }) =>
    en.split('\n').map((line, index) => say(line, zh.split('\n')[index] ?? line)),
  );
  return [...new Map(lines.map((line) => [line.en, line])).values()];
}
