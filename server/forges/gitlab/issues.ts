import type { Issue, IssueTracker, Labelling, Post } from '../issues';
import type { Rest } from '../rest';
import { LARGE_PAGES, keepNote, notesOn } from './notes';

const DEVELOPER = 30;
const UPLOADED_PICTURE = /uploads\/[0-9a-f]{32}\/[\p{L}\p{N}_%+.-]+\.(?:png|jpe?g|gif|webp)\b/giu;

interface GitLabIssue {
  iid: number;
  title: string;
  description: string | null;
  web_url: string;
  updated_at: string;
  author?: { username: string };
}

interface LabelEvent {
  id: number;
  action: string;
  created_at: string;
  user: { username: string } | null;
  label: { name: string } | null;
}

interface Member {
  username: string;
  /** GitLab's description has it as text, and its manual as a number. */
  access_level: number | string;
}

export class GitLabIssues implements IssueTracker {
  constructor(private readonly rest: Rest) {}

  private postOf(author: string | undefined, text: string): Post {
    const paths = [...new Set(text.match(UPLOADED_PICTURE))];
    return { author, text, pictures: paths.map((path) => () => this.rest.download(path)) };
  }

  async read(number: number): Promise<Issue> {
    const issue = await this.rest.json<GitLabIssue>('GET', `issues/${number}`);
    const notes = await notesOn(this.rest, `issues/${number}`);
    // What is made of the issue goes back to it and to its merge request, for anyone to read.
    const comments = notes.filter(({ system, internal }) => !system && !internal);
    const posts = [
      this.postOf(issue.author?.username, issue.description ?? ''),
      ...comments.map(({ author, body }) => this.postOf(author?.username, body)),
    ];
    return { title: issue.title, url: issue.web_url, posts };
  }

  async withLabel(label: string) {
    const query = { ...LARGE_PAGES, state: 'opened', labels: label };
    const issues = await this.rest.list<GitLabIssue>('issues', query);
    return issues.map(({ iid, updated_at }) => ({ number: iid, updatedAt: updated_at }));
  }

  async labellings(number: number, label: string): Promise<Labelling[]> {
    const path = `issues/${number}/resource_label_events`;
    const events = await this.rest.list<LabelEvent>(path, LARGE_PAGES);
    return events
      .filter((event) => event.action === 'add' && event.label?.name === label)
      .map(({ id, user, created_at }) => ({ id, by: user?.username, at: Date.parse(created_at) }));
  }

  async mayWrite(login: string): Promise<boolean> {
    const members = await this.rest.list<Member>('members/all', { ...LARGE_PAGES, query: login });
    return members.some(
      ({ username, access_level }) => username === login && Number(access_level) >= DEVELOPER,
    );
  }

  comment(number: number, key: string, text: string): Promise<string> {
    return keepNote(this.rest, `issues/${number}`, key, text);
  }
}
