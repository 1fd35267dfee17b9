import type { Skill } from '../../model/definitions/skill';
import type { NamedFile } from '../../model/protocol/job';
import { type Message, say } from '../../text/message';

/** The first artifact that the skill promises and the agent did not deliver whole. */
export function missingArtifact(skill: Skill, artifacts: NamedFile[]): Message | undefined {
  for (const { name, headings } of skill.artifacts) {
    const text = Buffer.from(
      artifacts.find((file) => file.name === name)?.base64 ?? '',
      'base64',
    ).toString();
    if (text.trim() === '') {
      return say(
        `${name} is missing from the output folder, or empty.`,
        `输出文件夹中缺少 ${name}，或其内容为空。`,
      );
    }
    const written = (text.match(/^\uFEFF? {0,3}#{1,6}\s.*$/gm) ?? []).join('\n').toLowerCase();
    const absent = headings
      .filter((names) => !names.some((heading) => written.includes(heading.toLowerCase())))
      .map(([heading]) => heading)
      .join(', ');
    if (absent) {
      return say(`${name} lacks these headings: ${absent}.`, `${name} 缺少以下标题：${absent}。`);
    }
  }
  return undefined;
}
