import { type Merge, filesWithMarkers } from '../../git/merge';
import type { Outcome } from '../../model/run/outcome';
import type { Resolution } from '../../stories/delivery-notes';
import { asText } from '../../text/expressions/references';
import { say } from '../../text/message';
import { runAgentStep } from '../attempt/agent-step';
import type { Attempt } from '../attempt/context';
import { testsLostIn } from '../audit/resolution';
import { refusedAmong } from '../policy/paths';

const COMMITS_SHOWN = 30;
const LONGEST_LOG = 20_000;

/**
 * Only conflicts within text go to an agent. Whether a removed or a protected file is to stay is a
 * person's to decide.
 */
export async function suitsAnAgent(
  { job, repository }: Attempt,
  base: string,
  { commit, conflicts }: Merge,
): Promise<boolean> {
  const marked = await filesWithMarkers(repository, base, commit);
  const guarded = refusedAmong(conflicts, { protect: job.settings.protected ?? [] });
  return guarded.length === 0 && conflicts.every((file) => marked.includes(file));
}

/** Has the job's resolver mend a merge with the base branch. It may change nothing else. */
export async function resolveWithAgent(
  attempt: Attempt,
  base: string,
  { commit, conflicts }: Merge,
): Promise<
  | { kind: 'resolved'; commit: string; resolution: Resolution }
  | Exclude<Outcome, { kind: 'passed' }>
> {
  const { job, repository } = attempt;
  const { skill, agent } = job.resolver as NonNullable<typeof job.resolver>;
  const log = await repository.git([
    ...['--literal-pathspecs', 'log', `-${COMMITS_SHOWN}`, '--format=%h %an: %B'],
    ...[base, `^${job.task.source.runHead}`, '--', ...conflicts],
  ]);
  const stories = job.plan.filter(({ landed }) => landed).map(({ story }) => story);
  const values = {
    'merge.ours':
      stories.map(({ id, title, description }) => `- ${id}, ${title}: ${description}`).join('\n') ||
      'See `git log`.',
    'merge.theirs': log.slice(0, LONGEST_LOG) || 'See `git log base`.',
  };
  const outcome = await runAgentStep({
    ...attempt,
    job: {
      ...job,
      agent,
      skill: { ...skill, permissions: { ...skill.permissions, write: conflicts } },
      task: {
        ...job.task,
        skill: skill.name,
        params: { ours: '${merge.ours}', theirs: '${merge.theirs}' },
        values,
        notes: [],
        source: {
          runHead: base,
          code: { base, head: commit },
          dependencies: [],
          interrupted: [],
          queue: [],
        },
      },
    },
  });
  if (outcome.kind !== 'passed') return outcome;
  const resolved = outcome.code?.head ?? commit;
  const lost = (await testsLostIn(repository, { commit, conflicts }, resolved)).join('; ');
  if (lost) {
    const reason = say(
      `Its resolution removed or skipped tests: ${lost}`,
      `它的解决方案删除或跳过了测试：${lost}`,
    );
    return { kind: 'stuck', reason };
  }
  const diff = await repository.diff(commit, resolved);
  return {
    kind: 'resolved',
    commit: resolved,
    resolution: { files: conflicts, notes: asText(outcome.outputs.notes), diff },
  };
}
