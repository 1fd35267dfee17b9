import type { Issue, IssueTracker, Labelling, Post } from '../issues';
import type { Rest } from '../rest';
import { forForge, keepComment } from '../text';

const ATTACHMENT = /(?<=\battachments\/)[0-9a-f-]{36}\b/g;
const PICTURE = /\.(?:png|jpe?g|gif|webp)$/i;

export interface Comment {
  id: number;
  body: string;
  html_url: string;
  user: { login: string } | null;
  assets?: { uuid: string; name: string }[] | null;
}

interface GiteaIssue extends Comment {
  number: number;
  title: string;
  updated_at: string;
  labels: { name: string }[];
}

/** For the type `label`, a body of 1 says that it was added. */
interface TimelineEvent extends Comment {
  type: string;
  created_at: string;
  label: { name: string } | null;
}

export class GiteaIssues implements IssueTracker {
  constructor(
    private readonly rest: Rest,
    /** The server's pages, which serve attachments. */
    private readonly site: Rest,
  ) {}

  /** A post can name any attachment that the token may read, so only its own are taken. */
  private postOf({ user, body, assets }: Comment): Post {
    const shown = new Set(body.match(ATTACHMENT));
    const pictures = (assets ?? [])
      .filter(({ uuid, name }) => shown.has(uuid) || PICTURE.test(name))
      .map(
        ({ uuid }) =>
          () =>
            this.site.download(`attachments/${uuid}`),
      );
    return { author: user?.login, text: body, pictures };
  }

  async read(number: number): Promise<Issue> {
    const issue = await this.rest.json<GiteaIssue>('GET', `issues/${number}`);
    const comments = await this.rest.list<Comment>(`issues/${number}/comments`);
    const posts = [issue, ...comments].map((each) => this.postOf(each));
    return { title: issue.title, url: issue.html_url, posts };
  }

  async withLabel(label: string) {
    const query = { state: 'open', type: 'issues', labels: label, limit: '50' };
    const issues = await this.rest.list<GiteaIssue>('issues', query);
    // Gitea ignores a label that the repository does not have.
    return issues
      .filter(({ labels }) => labels.some(({ name }) => name === label))
      .map(({ number, updated_at }) => ({ number, updatedAt: updated_at }));
  }

  async labellings(number: number, label: string): Promise<Labelling[]> {
    // Asked for no page, it gives them all. Its pages do not say whether another follows.
    const events = await this.rest.json<TimelineEvent[] | null>('GET', `issues/${number}/timeline`);
    return (events ?? [])
      .filter((event) => event.type === 'label' && event.body && event.label?.name === label)
      .map(({ id, user, created_at }) => ({ id, by: user?.login, at: Date.parse(created_at) }));
  }

  async mayWrite(login: string): Promise<boolean> {
    const path = `collaborators/${encodeURIComponent(login)}/permission`;
    const { permission } = await this.rest.json<{ permission: string }>('GET', path);
    return ['write', 'admin', 'owner'].includes(permission);
  }

  async comment(number: number, key: string, text: string): Promise<string> {
    const path = `issues/${number}/comments`;
    const { html_url } = await keepComment(
      { key, text: forForge(text) },
      {
        all: await this.rest.list<Comment>(path),
        add: (body) => this.rest.json('POST', path, { body }),
        change: ({ id }, body) => this.rest.json('PATCH', `issues/comments/${id}`, { body }),
      },
    );
    return html_url;
  }
}
