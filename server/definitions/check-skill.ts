import { PLACEHOLDER, type Skill } from '../model/definitions/skill';
import { OWN_FILE } from '../model/definitions/skill-options';
import { say } from '../text/message';
import { withSuggestion } from './suggest';
import type { Mistake } from './yaml-file';

/** The mistakes in a skill that its schema cannot see. */
export function* checkSkill({
  validate = '',
  files = {},
  inputs,
  prompt,
  builtin,
}: Skill): Generator<Mistake> {
  if (builtin && validate) {
    yield {
      at: ['validate'],
      message: say(
        'validate judges an agent, and this skill has none. Remove it.',
        'validate 用于检验智能体，而此技能没有智能体。请删除它。',
      ),
    };
  }
  for (const [, , file = ''] of validate.matchAll(OWN_FILE)) {
    if (/[*?$]/.test(file) || Object.keys(files).some((name) => name.startsWith(file))) continue;
    const missing = say(
      `./${file} is not in the skill's folder. For a file in the workspace, write $PWD/${file}.`,
      `技能目录中没有 ./${file}。若指工作区中的文件，请写作 $PWD/${file}。`,
    );
    yield { at: ['validate'], message: withSuggestion(missing, file, Object.keys(files)) };
  }

  // Other braces may well be meant for the agent, as in a template that it is to write.
  const names = inputs.map(({ name }) => name);
  const used = [...prompt.matchAll(PLACEHOLDER)].flatMap(([, name]) => name ?? []);
  const unused = names.filter((name) => !used.includes(name));
  for (const name of unused.length > 0
    ? new Set(used.filter((each) => !names.includes(each)))
    : []) {
    yield {
      at: ['inputs'],
      message: withSuggestion(
        say(
          `prompt.md uses {{${name}}}, which is no input.`,
          `prompt.md 使用了 {{${name}}}，但它不是输入。`,
        ),
        name,
        unused,
      ),
    };
  }
}
