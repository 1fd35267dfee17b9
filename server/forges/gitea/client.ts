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
import { forForge, marker, titleForForge } from '../text';

const FAILED = ['failure', 'error'];

interface Pull {
  number: number;
  html_url: string;
  state: 'open' | 'closed';
  merged: boolean;
  head: { ref: string; sha: string; repo_id: number };
  base: { ref: string; repo_id: number };
}

interface Comment {
  id: number;
  body: string;
  html_url: string;
  user: { login: string } | null;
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
  constructor(private readonly rest: Rest) {}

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

  async propose({ branch, base, title, body }: Proposal) {
    const open = await this.openPullRequest(branch);
    const fields = { body: forForge(body) };
    const { number, html_url } = await (open
      ? this.rest.json<Pull>('PATCH', `pulls/${open.number}`, fields)
      : this.rest.json<Pull>('POST', 'pulls', {
          ...fields,
          head: branch,
          base,
          title: titleForForge(title),
        }));
    return { number, url: html_url };
  }

  async retarget(number: number, base: string): Promise<void> {
    const pull = await this.rest.json<Pull>('GET', `pulls/${number}`);
    if (pull.base.ref !== base) await this.rest.json('PATCH', `pulls/${number}`, { base });
  }

  async comment(number: number, key: string, text: string): Promise<string> {
    const path = `issues/${number}/comments`;
    const comments = await this.rest.list<Comment>(path);
    const earlier = comments.find(({ body }) => body.startsWith(marker(key)));
    const fields = { body: `${marker(key)}\n${forForge(text)}` };
    const { html_url } = await (earlier
      ? this.rest.json<Comment>('PATCH', `issues/comments/${earlier.id}`, fields)
      : this.rest.json<Comment>('POST', path, fields));
    return html_url;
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
