import { Octokit } from '@octokit/rest';
import type { Feedback, ForgeClient, PullRequest } from '../forge';
import type { GitHubRepository } from './address';
import { type GitHubError, limitEndsAt } from './limits';
import { MARKER_START, forGitHub, marker, titleForGitHub } from './text';

const TIMEOUT_MS = 20_000;
const FAILED = ['failure', 'error', 'timed_out'];
/** Without it GitHub answers by its default, which moves on. */
const API_VERSION = '2022-11-28';
const quiet = (): void => undefined;

export class GitHubClient implements ForgeClient {
  private readonly octokit: Octokit;
  private readonly where: { owner: string; repo: string };

  constructor({ owner, repo, api }: GitHubRepository, token: string) {
    const request = {
      fetch: (url: string, init: RequestInit) =>
        fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }),
    };
    this.octokit = new Octokit({
      auth: token,
      baseUrl: api,
      userAgent: 'story-harness',
      request,
      log: { debug: quiet, info: quiet, warn: quiet, error: quiet },
    });
    this.octokit.hook.before(
      'request',
      ({ headers }) => void (headers['x-github-api-version'] = API_VERSION),
    );
    this.where = { owner, repo };
  }

  async openPullRequest(branch: string): Promise<(PullRequest & { head: string }) | undefined> {
    const [found] = (
      await this.octokit.pulls.list({
        ...this.where,
        head: `${this.where.owner}:${branch}`,
        state: 'open',
      })
    ).data;
    return found && { number: found.number, url: found.html_url, head: found.head.sha };
  }

  async propose({
    branch,
    base,
    title,
    body,
  }: {
    branch: string;
    base: string;
    title: string;
    body: string;
  }): Promise<PullRequest> {
    const open = await this.openPullRequest(branch);
    const fields = { ...this.where, body: forGitHub(body) };
    const { data } = await (open
      ? this.octokit.pulls.update({ ...fields, pull_number: open.number })
      : this.octokit.pulls.create({ ...fields, head: branch, base, title: titleForGitHub(title) }));
    return { number: data.number, url: data.html_url };
  }

  async comment(number: number, key: string, text: string): Promise<string> {
    const comments = await this.octokit.paginate(this.octokit.issues.listComments, {
      ...this.where,
      issue_number: number,
      per_page: 100,
    });
    const earlier = comments.find(({ body }) => body?.startsWith(marker(key)));
    const fields = { ...this.where, body: `${marker(key)}\n${forGitHub(text)}` };
    const { data } = await (earlier
      ? this.octokit.issues.updateComment({ ...fields, comment_id: earlier.id })
      : this.octokit.issues.createComment({ ...fields, issue_number: number }));
    return data.html_url;
  }

  private async failedChecks(head: string): Promise<Feedback[]> {
    try {
      return (
        await this.octokit.paginate(this.octokit.checks.listForRef, {
          ...this.where,
          ref: head,
          per_page: 100,
        })
      )
        .filter(({ conclusion }) => FAILED.includes(conclusion ?? ''))
        .map(({ id, name, output, html_url }) => ({
          id: `check-${id}`,
          kind: 'check',
          title: name,
          text: [output.title, output.summary, output.text].filter(Boolean).join('\n\n'),
          url: html_url ?? '',
        }));
    } catch (error) {
      if ((error as GitHubError).status !== 403 || limitEndsAt(error as GitHubError, Date.now())) {
        throw error;
      }
      return this.failedJobs(head);
    }
  }

  /**
   * A fine-grained token cannot be given the right to read a private repository's checks. It can
   * read the jobs of GitHub Actions.
   */
  private async failedJobs(head: string): Promise<Feedback[]> {
    const { octokit } = this;
    const failed: Feedback[] = [];
    for (const run of await octokit.paginate(octokit.actions.listWorkflowRunsForRepo, {
      ...this.where,
      head_sha: head,
      per_page: 100,
    })) {
      if (run.conclusion === 'success') continue;
      for (const { id, name, conclusion, steps = [], html_url } of await octokit.paginate(
        octokit.actions.listJobsForWorkflowRun,
        {
          ...this.where,
          run_id: run.id,
          per_page: 100,
        },
      )) {
        const text = steps
          .filter((step) => FAILED.includes(step.conclusion ?? ''))
          .map((step) => `The step "${step.name}" failed.`)
          .join('\n');
        if (FAILED.includes(conclusion ?? '')) {
          failed.push({ id: `check-${id}`, kind: 'check', title: name, text, url: html_url ?? '' });
        }
      }
    }
    return failed;
  }

  /**
   * Review threads on lines that are still there, reviews whose authors still ask for changes, and
   * what failed on the head.
   */
  async feedback({ number, head }: { number: number; head: string }): Promise<Feedback[]> {
    const { octokit } = this;
    const pull = { ...this.where, pull_number: number, per_page: 100 };
    const commit = { ...this.where, ref: head, per_page: 100 };
    const [comments, reviews, checks, statuses] = await Promise.all([
      octokit.paginate(octokit.pulls.listReviewComments, pull),
      octokit.paginate(octokit.pulls.listReviews, pull),
      this.failedChecks(head),
      octokit.paginate(octokit.repos.listCommitStatusesForRef, commit),
    ]);
    const threads = comments.filter(
      ({ in_reply_to_id, line, subject_type, body }) =>
        !in_reply_to_id && (line || subject_type === 'file') && !body.startsWith(MARKER_START),
    );
    const said = ({ user, body }: { user: { login: string } | null; body: string }): string =>
      `${user?.login ?? 'A reviewer'}: ${body}`;
    const summary = (body: string): string => body.trim().split('\n')[0]?.slice(0, 80) ?? '';
    return [
      ...threads.map((first): Feedback => {
        const thread = [
          first,
          ...comments.filter(({ in_reply_to_id }) => in_reply_to_id === first.id),
        ].map(said);
        const text = [
          `${first.path}${first.line ? `:${first.line}` : ''}`,
          first.diff_hunk,
          ...thread,
        ].join('\n\n');
        return {
          id: `comment-${first.id}`,
          kind: 'comment',
          title: `${first.path}: ${summary(first.body)}`,
          text,
          url: first.html_url,
        };
      }),
      ...reviews
        .filter(
          ({ state, body, user }, index) =>
            state === 'CHANGES_REQUESTED' &&
            body &&
            !reviews
              .slice(index)
              .some((later) => later.state === 'APPROVED' && later.user?.login === user?.login),
        )
        .map((review): Feedback => ({
          id: `review-${review.id}`,
          kind: 'comment',
          title: summary(review.body),
          text: said(review),
          url: review.html_url,
        })),
      ...checks,
      // Each context's statuses come newest first, and only the newest stands.
      ...[
        ...new Map(
          statuses.toReversed().map((status) => [status.context.toLowerCase(), status]),
        ).values(),
      ]
        .filter(({ state }) => FAILED.includes(state))
        .map(({ id, context, description, target_url }): Feedback => ({
          id: `status-${id}`,
          kind: 'check',
          title: context,
          text: description ?? '',
          url: target_url ?? '',
        })),
    ];
  }
}
