import { agentSchema } from '../model/definitions/agent';
import { skillFileSchema } from '../model/definitions/skill';
import { workflowSchema } from '../model/definitions/workflow';
import { configSchema, resolveSettings } from '../model/settings/settings';
import { type Message, say } from '../text/message';
import { unknownAgent } from './check-steps';
import { freeze } from './freeze';
import type { Library } from './library';
import { type SourceFile, noting, readYaml } from './yaml-file';

export const FILE_SCHEMAS = {
  config: configSchema,
  task: workflowSchema,
  skill: skillFileSchema,
  agent: agentSchema,
};

/** Left to `freeze`, which knows of `--agent`, these would have no file and line. */
function checkAgentNames(library: Library, faults: Message[]): void {
  const known = library.names('agents');
  const unknown = (named: [PropertyKey[], string | undefined][]) =>
    named.flatMap(([at, name]) =>
      name && !known.includes(name) ? [{ at, message: unknownAgent(name, known) }] : [],
    );
  const checkConfig = (file: SourceFile): void => {
    const { value, refuse } = readYaml(file, configSchema);
    refuse(
      unknown([
        [['agent'], value.agent],
        ...Object.entries(value.roles ?? {}).flatMap(
          ([role, { agent, fallback }]): [PropertyKey[], string | undefined][] => [
            [['roles', role], agent],
            [['roles', role, 'fallback'], fallback],
          ],
        ),
      ]),
    );
  };
  const checkSkill = (file: SourceFile): void => {
    const { value, refuse } = readYaml(file, skillFileSchema);
    refuse(
      unknown([
        [['agent'], value.agent],
        [['second_check'], value.second_check?.agent],
      ]),
    );
  };
  for (const [name, file] of library.own) {
    if (name === 'config.yaml') noting(faults, () => checkConfig(file));
    if (/^skills\/[^/]+\/skill\.yaml$/.test(name)) noting(faults, () => checkSkill(file));
  }
}

/** Every mistake in a project's definitions, one to a line. */
export function findMistakes(library: Library): Message[] {
  const faults: Message[] = [];
  checkAgentNames(library, faults);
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
