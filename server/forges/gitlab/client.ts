import { endOfLog, fromThread } from '../feedback';
import type { Feedback, ForgeClient, OpenPullRequest, Proposal, PullRequestState } from '../forge';
import { type Rest, RestError } from '../rest';
import { MARKER_START, descriptionOf, isOwnDraft, titleForForge } from '../text';
import { GitLabIssues } from './issues';
import { LARGE_PAGES, type Note, keepNote, withoutQuickActions } from './notes';

interface MergeRequest {
  iid: number;
  web_url: string;
  sha: string;
  description: string | null;
  state: string;
  target_branch: string;
  source_project_id: number;
  target_project_id: number;
  head_pipeline?: { id: number } | null;
}

/** A job of a pipeline, or the status that another service gave a commit. */
interface Check {
  id: number;
  name: string;
  status: string;
  allow_failure: boolean;
  web_url?: string;
  target_url?: string | null;
  description?: string | null;
}

const blocks = ({ status, allow_failure }: Check): boolean => status === 'failed' && !allow_failure;

export class GitLabClient implements ForgeClient {
  readonly issues: GitLabIssues;

  constructor(private readonly rest: Rest) {
    this.issues = new GitLabIssues(rest);
  }

  private mergeRequest(number: number): Promise<MergeRequest> {
    return this.rest.json('GET', `merge_requests/${number}`);
  }

  async openPullRequest(branch: string): Promise<OpenPullRequest | undefined> {
    const query = { state: 'opened', source_branch: branch };
    const open = await this.rest.list<MergeRequest>('merge_requests', query);
    const found = open.find((each) => each.source_project_id === each.target_project_id);
    return (
      found && {
        number: found.iid,
        url: found.web_url,
        head: found.sha,
        base: found.target_branch,
        isOwnDraft: isOwnDraft(found.description),
      }
    );
  }

  async stateOf(number: number): Promise<PullRequestState> {
    const { state } = await this.mergeRequest(number);
    return state === 'merged' || state === 'closed' ? state : 'open';
  }

  async propose(proposal: Proposal) {
    const { branch, base, draft } = proposal;
    const open = await this.openPullRequest(branch);
    const description = withoutQuickActions(descriptionOf(proposal));
    // GitLab knows a draft by its title alone.
    const title = titleForForge(draft ? `Draft: ${proposal.title}` : proposal.title);
    const changes = open?.isOwnDraft && !draft ? { description, title } : { description };
    const fields = { source_branch: branch, target_branch: base, title, description };
    const { iid, web_url } = await (open
      ? this.rest.json<MergeRequest>('PUT', `merge_requests/${open.number}`, changes)
      : this.rest.json<MergeRequest>('POST', 'merge_requests', fields));
    return { number: iid, url: web_url };
  }

  /** The address is relative to the project, as GitLab's Markdown takes it. */
  async attach(_number: number, picture: File): Promise<string> {
    return (await this.rest.upload<{ url: string }>('uploads', 'file', picture)).url;
  }

  async retarget(number: number, base: string): Promise<void> {
    if ((await this.mergeRequest(number)).target_branch === base) return;
    await this.rest.json('PUT', `merge_requests/${number}`, { target_branch: base });
  }

  comment(number: number, key: string, text: string): Promise<string> {
    return keepNote(this.rest, `merge_requests/${number}`, key, text);
  }

  private async openThreads({ iid, web_url }: MergeRequest): Promise<Feedback[]> {
    const path = `merge_requests/${iid}/discussions`;
    const threads = await this.rest.list<{ notes: Note[] }>(path, LARGE_PAGES);
    return threads.flatMap(({ notes }) => {
      const [first] = notes;
      if (!first?.resolvable || first.resolved || first.body.startsWith(MARKER_START)) return [];
      return fromThread({
        id: `comment-${first.id}`,
        url: `${web_url}#note_${first.id}`,
        file: first.position?.new_path,
        line: first.position?.new_line,
        remarks: notes
          .filter(({ system }) => !system)
          .map(({ author, body }) => ({ author: author?.username, body })),
      });
    });
  }

  /** A log may have expired, or be closed to the token. */
  private async logOf({ id }: Check): Promise<string> {
    try {
      return endOfLog(await this.rest.text(`jobs/${id}/trace`));
    } catch (error) {
      const status = error instanceof RestError ? error.response?.status : undefined;
      if (status === 403 || status === 404) return '';
      throw error;
    }
  }

  /** The pipeline may have run on a trial merge, so its jobs need not be among the head's statuses. */
  private async failedChecks({ head_pipeline, sha }: MergeRequest): Promise<Feedback[]> {
    const jobs = head_pipeline
      ? await this.rest.list<Check>(`pipelines/${head_pipeline.id}/jobs`, LARGE_PAGES)
      : [];
    const statuses = await this.rest.list<Check>(`repository/commits/${sha}/statuses`, LARGE_PAGES);
    const others = statuses.filter(({ name }) => !jobs.some((job) => job.name === name));
    const failed: Feedback[] = [];
    for (const check of [...jobs, ...others].filter(blocks)) {
      failed.push({
        id: `check-${check.id}`,
        kind: 'check',
        title: check.name,
        text: jobs.includes(check) ? await this.logOf(check) : (check.description ?? ''),
        url: check.web_url ?? check.target_url ?? '',
      });
    }
    return failed;
  }

  async feedback({ number }: { number: number }): Promise<Feedback[]> {
    const request = await this.mergeRequest(number);
    return (await Promise.all([this.openThreads(request), this.failedChecks(request)])).flat();
  }
}
