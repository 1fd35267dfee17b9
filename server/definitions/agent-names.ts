import { skillFileSchema } from '../model/definitions/skill';
import { configSchema } from '../model/settings/settings';
import type { Message } from '../text/message';
import { unknownAgent } from './check-steps';
import type { Library } from './library';
import { type Mistake, type SourceFile, noting, readYaml } from './yaml-file';

type Named = [at: Mistake['at'], name: string | undefined];

/**
 * Each place where the project's config or one of its skills names an agent that is not there,
 * with its file and line. With `only`, the places that give that name.
 */
export function unknownAgentNames(library: Library, only?: string): Message[] {
  const known = library.names('agents');
  const unknown = (named: Named[]): Mistake[] =>
    named.flatMap(([at, name]) =>
      name && !known.includes(name) && name === (only ?? name)
        ? [{ at, message: unknownAgent(name, known) }]
        : [],
    );
  function checkConfig(file: SourceFile): void {
    const { value, refuse } = readYaml(file, configSchema);
    const roles = Object.entries(value.roles ?? {}).flatMap(
      ([role, { agent, fallback }]): Named[] => [
        [['roles', role], agent],
        [['roles', role, 'fallback'], fallback],
      ],
    );
    refuse(unknown([[['agent'], value.agent], ...roles]));
  }
  function checkSkill(file: SourceFile): void {
    const { value, refuse } = readYaml(file, skillFileSchema);
    refuse(
      unknown([
        [['agent'], value.agent],
        [['second_check'], value.second_check?.agent],
      ]),
    );
  }
  const faults: Message[] = [];
  for (const [name, file] of library.own) {
    if (name === 'config.yaml') noting(faults, () => checkConfig(file));
    if (/^skills\/[^/]+\/skill\.yaml$/.test(name)) noting(faults, () => checkSkill(file));
  }
  return faults;
}
