import fs from 'node:fs/promises';
import path from 'node:path';
import { OWN_FILE } from '../../model/definitions/skill-options';
import type { Outcome } from '../../model/run/outcome';
import { say } from '../../text/message';
import { describeExit, launch, shell, succeeded } from '../workspace/launcher';
import type { Workspace } from '../workspace/workspace';
import type { Attempt } from './context';
import { writeSkillFolder } from './skill-folder';

/** Runs the skill's `validate` command on what the agent left. It overrules a pass. */
export async function validateClaim(
  attempt: Attempt,
  workspace: Workspace,
  claimed: Outcome,
): Promise<Outcome> {
  const { skill } = attempt.job;
  if (!skill.validate || claimed.kind !== 'passed') return claimed;
  const folder = await writeSkillFolder(skill, workspace);
  const result = path.join(folder, '.result.json');
  await fs.writeFile(result, JSON.stringify(claimed.outputs));

  attempt.log.note(`validate: ${skill.validate}`);
  const script = skill.validate.replace(
    OWN_FILE,
    (_, quote: string, file: string) => `"$HARNESS_SKILL_DIR"${quote}/${file}`,
  );
  const env = {
    HARNESS_SKILL_DIR: folder,
    HARNESS_RESULT: result,
    HARNESS_IN: workspace.input,
    HARNESS_OUT: workspace.output,
  };
  const exit = await launch(attempt, workspace, { ...shell(script), env });
  if (succeeded(exit)) return claimed;
  const printed = describeExit(exit);
  return {
    kind: 'failed',
    overruled: true,
    outputs: { ...claimed.outputs, status: 'FAIL' },
    code: claimed.code,
    detail: `You reported PASS, but \`${skill.validate}\` failed:\n\n${printed}`,
    reason: say(
      `The skill's validate command failed: ${printed.slice(-500)}`,
      `技能的 validate 命令未通过：${printed.slice(-500)}`,
    ),
  };
}
