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
import { forForge, marker, titleForForge } from '../text';
import type { GitHubRepository, Where } from './address';
import { failedChecks } from './checks';
import { reviewFeedback } from './reviews';

const TIMEOUT_MS = 20_000;
/** Without it GitHub answers by its default, which moves on. */
const API_VERSION = '2022-11-28';
const quiet = (): void => undefined;

export class GitHubClient implements ForgeClient {
  private readonly octokit: Octokit;
  private readonly where: Where;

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

  async propose({ branch, base, title, body }: Proposal): Promise<PullRequest> {
    const open = await this.openPullRequest(branch);
    const fields = { ...this.where, body: forForge(body) };
    const { data } = await (open
      ? this.octokit.pulls.update({ ...fields, pull_number: open.number })
      : this.octokit.pulls.create({ ...fields, head: branch, base, title: titleForForge(title) }));
    return { number: data.number, url: data.html_url };
  }

  async retarget(number: number, base: string): Promise<void> {
    const pull = { ...this.where, pull_number: number };
    const { data } = await this.octokit.pulls.get(pull);
    if (data.base.ref !== base) await this.octokit.pulls.update({ ...pull, base });
  }

  async comment(number: number, key: string, text: string): Promise<string> {
    const comments = await this.octokit.paginate(this.octokit.issues.listComments, {
      ...this.where,
      issue_number: number,
      per_page: 100,
    });
    const earlier = comments.find(({ body }) => body?.startsWith(marker(key)));
    const fields = { ...this.where, body: `${marker(key)}\n${forForge(text)}` };
    const { data } = await (earlier
      ? this.octokit.issues.updateComment({ ...fields, comment_id: earlier.id })
      : this.octokit.issues.createComment({ ...fields, issue_number: number }));
    return data.html_url;
  }

  async feedback({ number, head }: { number: number; head: string }): Promise<Feedback[]> {
    const { octokit, where } = this;
    const found = [reviewFeedback(octokit, where, number), failedChecks(octokit, where, head)];
    return (await Promise.all(found)).flat();
  }
}
