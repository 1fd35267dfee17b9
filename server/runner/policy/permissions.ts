import { DEFAULT_ASKED, DEFAULT_DENIED, DEFAULT_TOOLS } from '../../model/definitions/permissions';
import type { Job } from '../../model/protocol/job';
import { matcherOf } from '../../text/file-patterns';
import type { CommandPolicy } from './commands';

export const toolsOf = ({ skill }: Job): readonly string[] =>
  skill.permissions?.tools ?? DEFAULT_TOOLS;

export function commandPolicy({ skill, settings: { permissions } }: Job): CommandPolicy {
  const { allow, deny = DEFAULT_DENIED, ask = DEFAULT_ASKED } = skill.permissions?.commands ?? {};
  return {
    allow,
    deny: [...deny, ...(permissions?.deny ?? [])],
    ask: [...ask, ...(permissions?.ask ?? [])],
  };
}

/** Without patterns, every path matches. A list that only takes paths out starts from all of them. */
export function pathMatcher(patterns: string[] | undefined): (file: string) => boolean {
  if (!patterns) return () => true;
  const negated = patterns
    .filter((pattern) => pattern.startsWith('!'))
    .map((pattern) => pattern.slice(1));
  const isIn = matcherOf(
    negated.length > 0 && negated.length === patterns.length ? ['**'] : patterns,
  );
  const isOut = matcherOf(negated, { nocase: true });
  return (file) => isIn(file) && !isOut(file);
}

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
