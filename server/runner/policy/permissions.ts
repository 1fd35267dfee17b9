import { DEFAULT_TOOLS } from '../../model/definitions/permissions';
import type { Job } from '../../model/protocol/job';

export const toolsOf = ({ skill }: Job): readonly string[] =>
  skill.permissions?.tools ?? DEFAULT_TOOLS;

/** What an agent should know beforehand, so that it spends no turn on finding out. */
export function describePermissions(job: Job): string | undefined {
  const { write, commands } = job.skill.permissions ?? {};
  const list = (patterns: string[]): string =>
    patterns.map((pattern) => `\`${pattern}\``).join(', ') || 'none';
  const lines = [
    write && `You may change only these paths of the repository: ${list(write)}.`,
    commands?.allow && `You may run only these commands: ${list(commands.allow)}.`,
  ];
  return lines.filter(Boolean).join('\n') || undefined;
}
