import type { Octokit } from '@octokit/rest';
import { Parser } from 'htmlparser2';
import { type Issue, type IssueTracker, type Labelling, type Post, download } from '../issues';
import { forForge, keepComment } from '../text';
import type { Where } from './address';
import type { GitHubError } from './limits';

/** Only in a post's HTML does a private repository's picture have an address that can be read. */
const WITH_HTML = { mediaType: { format: 'full' } };

interface Written {
  user: { login: string } | null;
  body?: string | null;
  body_html?: string;
}

function imagesIn(html: string): string[] {
  const sources = new Set<string>();
  const onopentag = (name: string, { src }: Record<string, string>): void => {
    if (name === 'img' && src) sources.add(src);
  };
  new Parser({ onopentag }).end(html);
  return [...sources];
}

export class GitHubIssues implements IssueTracker {
  constructor(
    private readonly octokit: Octokit,
    private readonly where: Where,
    private readonly server: string,
  ) {}

  private isOnGitHub(address: string): boolean {
    const url = URL.parse(address);
    if (url?.origin === this.server) return true;
    return url?.protocol === 'https:' && url.host.endsWith('.githubusercontent.com');
  }

  private postOf({ user, body, body_html = '' }: Written): Post {
    const addresses = imagesIn(body_html).filter((address) => this.isOnGitHub(address));
    const pictures = addresses.map((address) => () => download(address));
    return { author: user?.login, text: body ?? '', pictures };
  }

  private commentsOn(issue_number: number, options = {}) {
    const query = { ...this.where, ...options, issue_number, per_page: 100 };
    return this.octokit.paginate(this.octokit.issues.listComments, query);
  }

  async read(number: number): Promise<Issue> {
    const query = { ...this.where, ...WITH_HTML, issue_number: number };
    const { data: issue } = await this.octokit.issues.get(query);
    const comments = await this.commentsOn(number, WITH_HTML);
    const posts = [issue, ...comments].map((each) => this.postOf(each));
    return { title: issue.title, url: issue.html_url, posts };
  }

  async withLabel(label: string) {
    const query = { ...this.where, state: 'open' as const, labels: label, per_page: 100 };
    const found = await this.octokit.paginate(this.octokit.issues.listForRepo, query);
    return found
      .filter(({ pull_request }) => !pull_request)
      .map(({ number, updated_at }) => ({ number, updatedAt: updated_at }));
  }

  async labellings(number: number, label: string): Promise<Labelling[]> {
    const query = { ...this.where, issue_number: number, per_page: 100 };
    const events = await this.octokit.paginate(this.octokit.issues.listEvents, query);
    return events
      .filter(
        (each) =>
          each.event === 'labeled' &&
          'label' in each &&
          each.label.name.toLowerCase() === label.toLowerCase(),
      )
      .map(({ id, actor, created_at }) => ({ id, by: actor?.login, at: Date.parse(created_at) }));
  }

  async mayWrite(username: string): Promise<boolean> {
    try {
      const query = { ...this.where, username };
      const { data } = await this.octokit.repos.getCollaboratorPermissionLevel(query);
      return data.permission === 'write' || data.permission === 'admin';
    } catch (error) {
      if ((error as GitHubError).status === 404) return false;
      throw error;
    }
  }

  async comment(number: number, key: string, text: string): Promise<string> {
    const { where, octokit } = this;
    const { html_url } = await keepComment(
      { key, text: forForge(text) },
      {
        all: await this.commentsOn(number),
        add: async (body) =>
          (await octokit.issues.createComment({ ...where, issue_number: number, body })).data,
        change: async ({ id }, body) =>
          (await octokit.issues.updateComment({ ...where, comment_id: id, body })).data,
      },
    );
    return html_url;
  }
}
