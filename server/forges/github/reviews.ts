import type { Octokit } from '@octokit/rest';
import { fromThread } from '../feedback';
import type { Feedback } from '../forge';
import { MARKER_START } from '../text';
import type { Where } from './address';

const THREADS = `query($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes { isResolved comments(first: 1) { nodes { fullDatabaseId } } }
      }
    }
  }
}`;

interface Threads {
  pageInfo: { hasNextPage: boolean; endCursor: string };
  nodes: { isResolved: boolean; comments: { nodes: { fullDatabaseId: string }[] } }[];
}

/** The id of each resolved thread's first comment. Only GraphQL tells which those are. */
async function resolvedThreads(octokit: Octokit, where: Where, number: number) {
  const resolved = new Set<number>();
  let after: string | undefined;
  do {
    const answer = await octokit.graphql<{
      repository: { pullRequest: { reviewThreads: Threads } };
    }>(THREADS, { ...where, number, after });
    const { nodes, pageInfo } = answer.repository.pullRequest.reviewThreads;
    for (const { isResolved, comments } of nodes) {
      if (isResolved) resolved.add(Number(comments.nodes[0]?.fullDatabaseId));
    }
    after = pageInfo.hasNextPage ? pageInfo.endCursor : undefined;
  } while (after);
  return resolved;
}

const remarkOf = ({ user, body }: { user: { login: string } | null; body: string }) => ({
  author: user?.login,
  body,
});

/** Unresolved threads on lines that are still there, and reviews that still ask for changes. */
export async function reviewFeedback(
  octokit: Octokit,
  where: Where,
  number: number,
): Promise<Feedback[]> {
  const pull = { ...where, pull_number: number, per_page: 100 };
  const [comments, reviews, resolved] = await Promise.all([
    octokit.paginate(octokit.pulls.listReviewComments, pull),
    octokit.paginate(octokit.pulls.listReviews, pull),
    resolvedThreads(octokit, where, number),
  ]);
  const threads = comments
    .filter(({ id, in_reply_to_id }) => !in_reply_to_id && !resolved.has(id))
    .filter(({ line, subject_type }) => line || subject_type === 'file')
    .filter(({ body }) => !body.startsWith(MARKER_START));
  const standing = reviews.filter(({ state, body, user }, index) => {
    const own = reviews.slice(index).filter((later) => later.user?.login === user?.login);
    return state === 'CHANGES_REQUESTED' && body && own.every((each) => each.state !== 'APPROVED');
  });
  return [
    ...threads.map((first) => {
      const replies = comments.filter(({ in_reply_to_id }) => in_reply_to_id === first.id);
      return fromThread({
        id: `comment-${first.id}`,
        url: first.html_url,
        file: first.path,
        line: first.line,
        hunk: first.diff_hunk,
        remarks: [first, ...replies].map(remarkOf),
      });
    }),
    ...standing.map((review) =>
      fromThread({ id: `review-${review.id}`, url: review.html_url, remarks: [remarkOf(review)] }),
    ),
  ];
}
