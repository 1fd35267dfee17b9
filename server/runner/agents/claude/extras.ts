import path from 'node:path';
import { writeWithFolders } from '../../../system/files';
import { say } from '../../../text/message';
import { Refusal } from '../../../text/refusal';
import type { Attempt } from '../../attempt/context';
import type { Workspace } from '../../workspace/workspace';

/**
 * Arguments that offer the skill's Claude skills, and no others. They come from the base branch,
 * which no agent has written.
 */
export async function claudeSkillArguments(
  { job, repository }: Attempt,
  workspace: Workspace,
): Promise<string[]> {
  const names = job.skill.claude_skills ?? [];
  if (names.length === 0) return [];
  const plugin = path.join(workspace.scratch, 'plugin');
  await writeWithFolders(
    path.join(plugin, '.claude-plugin/plugin.json'),
    JSON.stringify({ name: 'project' }),
  );
  for (const name of names) {
    const source = `.claude/skills/${name}`;
    await repository
      .exportTo(
        path.join(plugin, 'skills', name),
        `${job.origin.baseCommit ?? job.origin.startCommit}:${source}`,
        path.join(plugin, `${name}.index`),
      )
      .catch(() => {
        throw new Refusal(
          say(
            `${job.skill.name} asks for the Claude skill "${name}". Commit it as ${source}.`,
            `${job.skill.name} 需要 Claude 技能“${name}”。请将其提交到 ${source}。`,
          ),
        );
      });
  }
  return ['--plugin-dir', plugin];
}
