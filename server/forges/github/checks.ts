import type { Octokit } from '@octokit/rest';
import { endOfLog } from '../feedback';
import type { Feedback } from '../forge';
import type { Where } from './address';
import { type GitHubError, limitEndsAt } from './limits';

const MOST_ANNOTATIONS = 30;

const hasFailed = (conclusion: string | null): boolean =>
  ['failure', 'error', 'timed_out'].includes(conclusion ?? '');

/** Gives nothing for what has expired or is closed to the token. A rate limit is thrown on. */
function ifClosed(error: GitHubError): undefined {
  if (![403, 404, 410].includes(error.status ?? 0) || limitEndsAt(error, Date.now())) throw error;
}

const asFeedback = (
  { id, name, html_url }: { id: number; name: string; html_url: string | null },
  parts: (string | null | undefined)[],
): Feedback => ({
  id: `check-${id}`,
  kind: 'check',
  title: name,
  text: parts.filter(Boolean).join('\n\n'),
  url: html_url ?? '',
});

/** The log up to its last error, after which a job only tidies up. */
async function logOf(octokit: Octokit, where: Where, job_id: number): Promise<string> {
  const answer = await octokit.actions
    .downloadJobLogsForWorkflowRun({ ...where, job_id })
    .catch(ifClosed);
  const log = typeof answer?.data === 'string' ? answer.data : '';
  const lastError = [...log.matchAll(/##\[error\].*/g)].at(-1);
  return endOfLog(lastError ? log.slice(0, lastError.index + lastError[0].length) : log);
}

async function annotationsOf(octokit: Octokit, where: Where, check_run_id: number) {
  const answer = await octokit.checks
    .listAnnotations({ ...where, check_run_id, per_page: MOST_ANNOTATIONS })
    .catch(ifClosed);
  return answer?.data
    .map(({ path, start_line, message }) => `${path}:${start_line}: ${message?.slice(0, 300)}`)
    .join('\n');
}

/**
 * A fine-grained token cannot be given the right to read a private repository's checks. It can
 * read the jobs of GitHub Actions.
 */
async function failedJobs(octokit: Octokit, where: Where, head: string): Promise<Feedback[]> {
  const { listWorkflowRunsForRepo, listJobsForWorkflowRun } = octokit.actions;
  const all = { ...where, per_page: 100 };
  const failed: Feedback[] = [];
  for (const run of await octokit.paginate(listWorkflowRunsForRepo, { ...all, head_sha: head })) {
    if (run.conclusion === 'success') continue;
    const jobs = await octokit.paginate(listJobsForWorkflowRun, { ...all, run_id: run.id });
    for (const job of jobs.filter(({ conclusion }) => hasFailed(conclusion))) {
      const steps = (job.steps ?? [])
        .filter(({ conclusion }) => hasFailed(conclusion))
        .map(({ name }) => `The step "${name}" failed.`);
      failed.push(asFeedback(job, [...steps, await logOf(octokit, where, job.id)]));
    }
  }
  return failed;
}

async function failedCheckRuns(octokit: Octokit, where: Where, head: string): Promise<Feedback[]> {
  const checks = await octokit
    .paginate(octokit.checks.listForRef, { ...where, ref: head, per_page: 100 })
    .catch(ifClosed);
  if (!checks) return failedJobs(octokit, where, head);
  const failed: Feedback[] = [];
  for (const check of checks.filter(({ conclusion }) => hasFailed(conclusion))) {
    const { id, app, output } = check;
    const annotations = output.annotations_count ? await annotationsOf(octokit, where, id) : '';
    // A job of GitHub Actions has the id of its check.
    const log = app?.slug === 'github-actions' ? await logOf(octokit, where, id) : '';
    failed.push(asFeedback(check, [output.title, output.summary, output.text, annotations, log]));
  }
  return failed;
}

async function failedStatuses(octokit: Octokit, where: Where, head: string): Promise<Feedback[]> {
  const commit = { ...where, ref: head, per_page: 100 };
  const newestFirst = await octokit.paginate(octokit.repos.listCommitStatusesForRef, commit);
  const newest = new Map(
    newestFirst.toReversed().map((status) => [status.context.toLowerCase(), status]),
  );
  return [...newest.values()]
    .filter(({ state }) => hasFailed(state))
    .map(({ id, context, description, target_url }) => ({
      id: `status-${id}`,
      kind: 'check',
      title: context,
      text: description ?? '',
      url: target_url ?? '',
    }));
}

export async function failedChecks(octokit: Octokit, where: Where, head: string) {
  const found = [failedCheckRuns(octokit, where, head), failedStatuses(octokit, where, head)];
  return (await Promise.all(found)).flat();
}
