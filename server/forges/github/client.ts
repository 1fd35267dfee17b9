import { Octokit } from '@octokit/rest';
import {
  type Feedback,
  type ForgeClient,
  type OpenPullRequest,
  type Proposal,
  type PullRequest,
  type PullRequestState,
  openPullRequestFrom,
} from '../forge';
import { descriptionOf, forForge, titleForForge } from '../text';
import type { GitHubRepository, Where } from './address';
import { failedChecks } from './checks';
import { GitHubIssues } from './issues';
import { reviewFeedback } from './reviews';

const TIMEOUT_MS = 20_000;
/** Without it GitHub answers by its default, which moves on. */
const API_VERSION = '2022-11-28';
const MARK_READY = `mutation($id: ID!) {
  markPullRequestReadyForReview(input: { pullRequestId: $id }) { clientMutationId }
}`;
const quiet = (): void => undefined;

export class GitHubClient implements ForgeClient {
  readonly issues: GitHubIssues;
  private readonly octokit: Octokit;
  private readonly where: Where;

  constructor({ owner, repo, api, server }: GitHubRepository, token: string) {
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
    this.issues = new GitHubIssues(this.octokit, this.where, server);
  }

  async openPullRequest(branch: string): Promise<OpenPullRequest | undefined> {
    const [found] = (
      await this.octokit.pulls.list({
        ...this.where,
        head: `${this.where.owner}:${branch}`,
        state: 'open',
      })
    ).data;
    return found && openPullRequestFrom(found);
  }

  async stateOf(number: number): Promise<PullRequestState> {
    const { data } = await this.octokit.pulls.get({ ...this.where, pull_number: number });
    return data.merged ? 'merged' : data.state;
  }

  /** Only GraphQL can do this. */
  private async markReady(pull_number: number): Promise<void> {
    const { data } = await this.octokit.pulls.get({ ...this.where, pull_number });
    if (data.draft) await this.octokit.graphql(MARK_READY, { id: data.node_id });
  }

  async propose(proposal: Proposal): Promise<PullRequest> {
    const { branch, base, draft } = proposal;
    const open = await this.openPullRequest(branch);
    const fields = { ...this.where, body: forForge(descriptionOf(proposal)) };
    const title = titleForForge(proposal.title);
    const endsDraft = open?.isOwnDraft && !draft;
    // First, since the new description no longer tells that it was a draft.
    if (endsDraft) await this.markReady(open.number);
    const { data } = await (open
      ? this.octokit.pulls.update({
          ...fields,
          pull_number: open.number,
          ...(endsDraft && { title }),
        })
      : this.octokit.pulls.create({ ...fields, head: branch, base, title, draft }));
    return { number: data.number, url: data.html_url };
  }

  async retarget(number: number, base: string): Promise<void> {
    const pull = { ...this.where, pull_number: number };
    const { data } = await this.octokit.pulls.get(pull);
    if (data.base.ref !== base) await this.octokit.pulls.update({ ...pull, base });
  }

  comment(number: number, key: string, text: string): Promise<string> {
    return this.issues.comment(number, key, text);
  }

  async feedback({ number, head }: { number: number; head: string }): Promise<Feedback[]> {
    const { octokit, where } = this;
    const found = [reviewFeedback(octokit, where, number), failedChecks(octokit, where, head)];
    return (await Promise.all(found)).flat();
  }
}
