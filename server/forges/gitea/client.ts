import { fromThread } from '../feedback';
import {
  type Feedback,
  type ForgeClient,
  type OpenPullRequest,
  type Proposal,
  type PullRequestState,
  openPullRequestFrom,
} from '../forge';
import type { Rest } from '../rest';
import { descriptionOf, forForge, titleForForge } from '../text';
import type { Comment, GiteaIssues } from './issues';

const FAILED = ['failure', 'error'];

interface Pull {
  number: number;
  html_url: string;
  state: 'open' | 'closed';
  merged: boolean;
  body: string;
  head: { ref: string; sha: string; repo_id: number };
  base: { ref: string; repo_id: number };
}

interface Attachment {
  name: string;
  browser_download_url: string;
}

interface Review extends Comment {
  state: string;
  dismissed: boolean;
  comments_count: number;
}

interface LineComment extends Comment {
  path: string;
  /** The line in the new file, and in the old one. The other is 0. */
  position: number;
  original_position: number;
  diff_hunk: string;
  resolver: object | null;
}

interface Status {
  id: number;
  context: string;
  status: string;
  description: string;
  target_url: string;
}

const remarkOf = ({ user, body }: Comment) => ({ author: user?.login, body });

/** Gitea has no replies: a thread is the comments on one line, and its first is what is resolved. */
function openThreads(comments: LineComment[]): Feedback[] {
  const threads = Map.groupBy(
    comments.toSorted((a, b) => a.id - b.id),
    ({ path, position, original_position }) => `${position} ${original_position} ${path}`,
  );
  return [...threads.values()].flatMap((thread) => {
    const [first] = thread;
    if (!first || first.resolver) return [];
    return fromThread({
      id: `comment-${first.id}`,
      url: first.html_url,
      file: first.path,
      line: first.position,
      hunk: first.diff_hunk,
      remarks: thread.map(remarkOf),
    });
  });
}

export class GiteaClient implements ForgeClient {
  constructor(
    private readonly rest: Rest,
    readonly issues: GiteaIssues,
  ) {}

  async openPullRequest(branch: string): Promise<OpenPullRequest | undefined> {
    const open = await this.rest.list<Pull>('pulls', { state: 'open', limit: '50' });
    const found = open.find(
      ({ head, base }) => head.ref === branch && head.repo_id === base.repo_id,
    );
    return found && openPullRequestFrom(found);
  }

  async stateOf(number: number): Promise<PullRequestState> {
    const { merged, state } = await this.rest.json<Pull>('GET', `pulls/${number}`);
    return merged ? 'merged' : state;
  }

  async propose(proposal: Proposal) {
    const { branch, base, draft } = proposal;
    const open = await this.openPullRequest(branch);
    const body = forForge(descriptionOf(proposal));
    // Gitea knows a draft by its title alone.
    const title = titleForForge(draft ? `WIP: ${proposal.title}` : proposal.title);
    const changes = open?.isOwnDraft && !draft ? { body, title } : { body };
    const { number, html_url } = await (open
      ? this.rest.json<Pull>('PATCH', `pulls/${open.number}`, changes)
      : this.rest.json<Pull>('POST', 'pulls', { head: branch, base, title, body }));
    return { number, url: html_url };
  }

  async attach(number: number, picture: File): Promise<string> {
    const path = `issues/${number}/assets`;
    const stored = await this.rest.json<Attachment[]>('GET', path);
    const { browser_download_url } =
      stored.find(({ name }) => name === picture.name) ??
      (await this.rest.upload<Attachment>(path, 'attachment', picture));
    return browser_download_url;
  }

  async retarget(number: number, base: string): Promise<void> {
    const pull = await this.rest.json<Pull>('GET', `pulls/${number}`);
    if (pull.base.ref !== base) await this.rest.json('PATCH', `pulls/${number}`, { base });
  }

  comment(number: number, key: string, text: string): Promise<string> {
    return this.issues.comment(number, key, text);
  }

  private async reviewFeedback(number: number): Promise<Feedback[]> {
    const path = `pulls/${number}/reviews`;
    const reviews = (await this.rest.list<Review>(path)).filter(({ state }) => state !== 'PENDING');
    const comments: LineComment[] = [];
    for (const { id } of reviews.filter(({ comments_count }) => comments_count > 0)) {
      comments.push(...(await this.rest.json<LineComment[]>('GET', `${path}/${id}/comments`)));
    }
    // Gitea dismisses a reviewer's verdict when they give another.
    const standing = reviews.filter(
      ({ state, dismissed, body }) => state === 'REQUEST_CHANGES' && !dismissed && body,
    );
    return [
      ...openThreads(comments),
      ...standing.map((review) =>
        fromThread({
          id: `review-${review.id}`,
          url: review.html_url,
          remarks: [remarkOf(review)],
        }),
      ),
    ];
  }

  private async failedChecks(head: string): Promise<Feedback[]> {
    const statuses = await this.rest.list<Status>(`commits/${head}/statuses`);
    const oldestFirst = statuses.toSorted((a, b) => a.id - b.id);
    const newest = new Map(oldestFirst.map((status) => [status.context, status]));
    return [...newest.values()]
      .filter(({ status }) => FAILED.includes(status))
      .map(({ id, context, description, target_url }) => ({
        // Gitea numbers each commit's statuses from 1.
        id: `status-${head.slice(0, 8)}-${id}`,
        kind: 'check',
        title: context,
        text: description,
        url: target_url,
      }));
  }

  async feedback({ number, head }: { number: number; head: string }): Promise<Feedback[]> {
    return (await Promise.all([this.reviewFeedback(number), this.failedChecks(head)])).flat();
  }
}
