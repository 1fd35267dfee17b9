import type { Outcome } from '../model/run/outcome';
import type { ForgeToken } from '../model/settings/variable';
import type { IssueTracker } from './issues';
import { isOwnDraft } from './text';

export interface PullRequest {
  number: number;
  url: string;
}

export interface OpenPullRequest extends PullRequest {
  head: string;
  base: string;
  /** The harness opened it as a draft, and has not delivered to it yet. */
  isOwnDraft: boolean;
}

/** A pull request as the APIs of both GitHub and Gitea describe it. */
export const openPullRequestFrom = (pull: {
  number: number;
  html_url: string;
  body: string | null;
  head: { sha: string };
  base: { ref: string };
}): OpenPullRequest => ({
  number: pull.number,
  url: pull.html_url,
  head: pull.head.sha,
  base: pull.base.ref,
  isOwnDraft: isOwnDraft(pull.body),
});

export type PullRequestState = 'open' | 'merged' | 'closed';

export interface Proposal {
  branch: string;
  base: string;
  title: string;
  body: string;
  draft?: boolean;
}

/** Something that a reviewer or CI wants changed. */
export interface Feedback {
  id: string;
  kind: 'comment' | 'check';
  title: string;
  text: string;
  url: string;
}

/** One repository on a forge. Each call can be repeated without doing anything twice. */
export interface ForgeClient {
  readonly issues: IssueTracker;
  openPullRequest(branch: string): Promise<OpenPullRequest | undefined>;
  stateOf(number: number): Promise<PullRequestState>;
  /**
   * Opens the branch's pull request, or gives the open one a new description. Without `draft`, the
   * harness's own draft gets the title too, and becomes ready for review.
   */
  propose(request: Proposal): Promise<PullRequest>;
  /** Stores a picture for a pull request's description, and gives its address. GitHub cannot. */
  attach?(number: number, picture: File): Promise<string>;
  /** Points a pull request at another branch, unless it is there already. */
  retarget(number: number, base: string): Promise<void>;
  /** There is one comment for each `key`. Gives its address. */
  comment(number: number, key: string, text: string): Promise<string>;
  /** What reviewers still ask for, and what failed on the head. */
  feedback(pull: { number: number; head: string }): Promise<Feedback[]>;
}

export interface HostedRepository {
  /** As the forge's webhooks name it, such as `team/app`. */
  fullName: string;
  /** It was known only by a host name that the user's SSH settings may give another meaning. */
  mayBeAlias?: boolean;
  /** What the address of each issue starts with, up to its number. */
  issuePages: string[];
  connect(token: string): Promise<ForgeClient>;
}

export type ForgeFailure = Extract<Outcome, { kind: 'error' | 'stuck' }>;

/** All that differs from one service that hosts repositories to the next. */
export interface Forge {
  name: string;
  /** The project's secret that holds its token. */
  tokenName: ForgeToken;
  /** The repository that a git URL names, if it is on this forge. */
  locate(location: string): HostedRepository | undefined;
  /** What a client's error means for a step. Gives nothing for an error that is not the forge's. */
  explain(error: unknown, now: number): ForgeFailure | undefined;
}
