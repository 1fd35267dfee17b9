import { type Merge, filesWithMarkers } from '../../git/merge';
import type { Outcome } from '../../model/run/outcome';
import type { Exception } from '../../model/run/outputs';
import type { Resolution } from '../../stories/delivery-notes';
import { asText } from '../../text/expressions/references';
import { tidyPath } from '../../text/file-patterns';
import { joinMessages } from '../../text/message';
import { runAgentStep } from '../attempt/agent-step';
import type { Attempt } from '../attempt/context';
import { auditResolution } from '../audit/resolution';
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

/** `complaint` says why its last resolution was refused. */
async function askResolver(
  attempt: Attempt,
  base: string,
  { commit, conflicts }: Merge,
  complaint?: string,
): Promise<Outcome> {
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
  return runAgentStep({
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
        complaint,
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
}

/**
 * Has the job's resolver mend a merge with the base branch. It may change nothing else, and gets
 * one more try if the audit refuses its work.
 */
export async function resolveWithAgent(
  attempt: Attempt,
  base: string,
  merge: Merge,
  complaint?: string,
): Promise<
  | { kind: 'resolved'; commit: string; resolution: Resolution }
  | Exclude<Outcome, { kind: 'passed' }>
> {
  const outcome = await askResolver(attempt, base, merge, complaint);
  if (outcome.kind !== 'passed') return outcome;
  const head = outcome.code?.head ?? merge.commit;
  const exceptions = ((outcome.outputs.exceptions ?? []) as Exception[])
    .map(({ path, reason }) => ({ path: tidyPath(path), reason }))
    .filter(({ path, reason }) => reason.trim() && merge.conflicts.includes(path));
  const faults = await auditResolution(attempt, merge, { base, head }, exceptions);
  if (faults.length > 0) {
    const reasons = faults.map(({ reason }) => reason);
    if (complaint) return { kind: 'stuck', reason: joinMessages(reasons, '; ') };
    const detail = faults.map(({ reason, remedy }) => `${reason.en}.\n${remedy}`).join('\n\n');
    return resolveWithAgent(attempt, base, merge, detail);
  }
  const diff = await attempt.repository.diff(merge.commit, head);
  const notes = asText(outcome.outputs.notes);
  const resolution = { files: merge.conflicts, notes, diff, exceptions };
  return { kind: 'resolved', commit: head, resolution };
}
