import { createHmac } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { startStandIn } from './stand-in';

export const GITHUB_SECRETS = {
  GITHUB_TOKEN: 'made-up-github-token',
  WEBHOOK_SECRET: 'made-up-webhook-secret',
};
export const FULL_NAME = 'acme/shop';

/**
 * The part of GitHub's REST API that the harness uses, as an Enterprise server with one repository.
 * Lists come two to a page.
 */
export async function startGitHub(whenDone) {
  const github = {
    pulls: [],
    issues: [],
    events: [],
    permissions: {},
    files: {},
    comments: [],
    reviewComments: [],
    reviews: [],
    checkRuns: [],
    statuses: [],
    jobs: [],
    annotations: [],
    logs: {},
    fineGrained: false,
    loseNextAnswer: false,
  };
  const withHead = (pull) => ({
    state: 'open',
    ...pull,
    node_id: `PR_${pull.id}`,
    base: { ref: pull.base },
    head: { ref: pull.head, sha: github.tip(pull.head) },
  });
  const without = (field, { [field]: _, ...rest }) => rest;
  function add(list, fields, kind) {
    const id = list.length + 1;
    list.push({ id, html_url: `${address}/${FULL_NAME}/${kind}/${id}`, ...fields });
    return list.at(-1);
  }
  function markReady({ id }) {
    github.pulls.find((pull) => withHead(pull).node_id === id).draft = false;
    return [200, { data: { markPullRequestReadyForReview: { clientMutationId: null } } }];
  }
  /** A post has its HTML only for whoever asks for that. */
  const asAsked = ({ accept }, post) =>
    accept.includes('.full') ? post : without('body_html', post);
  function page(list, url) {
    const number = Number(url.searchParams.get('page') ?? 1);
    url.searchParams.set('page', String(number + 1));
    return [
      200,
      list.slice(number * 2 - 2, number * 2),
      list.length > number * 2 ? { link: `<${url}>; rel="next"` } : {},
    ];
  }
  const routes = {
    'GET pulls': ({ url }) =>
      page(
        github.pulls
          .filter(({ merged, head }) => !merged && url.searchParams.get('head') === `acme:${head}`)
          .map(withHead),
        url,
      ),
    'POST pulls': ({ body }) =>
      github.tip(body.head) && !github.pulls.some(({ head }) => head === body.head)
        ? [201, withHead(add(github.pulls, { ...body, number: github.pulls.length + 1 }, 'pull'))]
        : [422, { message: 'Validation Failed' }],
    'GET pulls/N': ({ id }) => [200, { merged: false, ...withHead(github.pulls[id - 1]) }],
    'GET check-runs/N/annotations': () => [200, github.annotations],
    'GET actions/jobs/N/logs': ({ id }) =>
      github.logs[id]
        ? [302, '', { location: `${address}/logs/${id}` }]
        : [410, { message: 'Gone' }],
    'GET /logs/N': ({ id }) => [200, github.logs[id]],
    'POST /api/graphql': ({ body }) => {
      if (body.query.includes('markPullRequestReadyForReview')) return markReady(body.variables);
      const nodes = github.reviewComments.map(({ id, resolved = false }) => ({
        isResolved: resolved,
        comments: { nodes: [{ fullDatabaseId: String(id) }] },
      }));
      const reviewThreads = { nodes, pageInfo: { hasNextPage: false } };
      return [200, { data: { repository: { pullRequest: { reviewThreads } } } }];
    },
    'PATCH pulls/N': ({ body, id }) => [200, withHead(Object.assign(github.pulls[id - 1], body))],
    'GET pulls/N/comments': ({ url }) =>
      page(
        github.reviewComments.map((each) => without('resolved', each)),
        url,
      ),
    'GET pulls/N/reviews': ({ url }) => page(github.reviews, url),
    'GET commits/N/check-runs': () =>
      github.fineGrained
        ? [403, { message: 'Resource not accessible by personal access token' }]
        : [200, { total_count: github.checkRuns.length, check_runs: github.checkRuns }],
    'GET commits/N/statuses': ({ url }) => page(github.statuses.toReversed(), url),
    'GET actions/runs': () => [
      200,
      { total_count: 1, workflow_runs: [{ id: 1, conclusion: 'failure' }] },
    ],
    'GET actions/runs/N/jobs': () => [200, { total_count: github.jobs.length, jobs: github.jobs }],
    'GET issues': ({ url }) =>
      page(
        github.issues.filter(({ labels }) => labels?.includes(url.searchParams.get('labels'))),
        url,
      ),
    'GET issues/N': ({ id, headers }) => [
      200,
      asAsked(
        headers,
        github.issues.find(({ number }) => number === id),
      ),
    ],
    'GET issues/N/events': ({ url }) => page(github.events, url),
    'GET issues/N/comments': ({ url, id, headers }) =>
      page(
        github.comments
          .filter(({ issue }) => issue === id)
          .map((each) => asAsked(headers, without('issue', each))),
        url,
      ),
    'POST issues/N/comments': ({ body, id }) => [
      201,
      without('issue', add(github.comments, { ...body, issue: id }, 'comment')),
    ],
    'PATCH issues/comments/N': ({ body, id }) => [
      200,
      without('issue', Object.assign(github.comments[id - 1], body)),
    ],
  };
  const address = await startStandIn(
    ({ method, url, headers, raw }) => {
      if (github.files[url.pathname]) return [200, github.files[url.pathname]];
      if (headers.authorization !== `token ${GITHUB_SECRETS.GITHUB_TOKEN}`) {
        return [401, { message: 'Bad credentials' }];
      }
      if (headers['x-github-api-version'] !== '2022-11-28') {
        return [400, { message: 'Unsupported version' }];
      }
      const rest = url.pathname.replace(`/api/v3/repos/${FULL_NAME}/`, '');
      const [, login] = /^collaborators\/(.+)\/permission$/.exec(rest) ?? [];
      if (github.permissions[login]) return [200, { permission: github.permissions[login] }];
      const [id] = /(?<=\/)[0-9a-f]+(?=\/|$)/.exec(rest) ?? [];
      const answer = routes[`${method} ${id ? rest.replace(`/${id}`, '/N') : rest}`]?.({
        url,
        headers,
        id: Number(id),
        body: raw && JSON.parse(raw),
      }) ?? [404, { message: 'Not Found' }];
      if (method !== 'POST' || !github.loseNextAnswer) return answer;
      github.loseNextAnswer = false;
      return [502, { message: 'Bad Gateway' }];
    },
    whenDone,
    'GitHub',
  );

  return Object.assign(github, {
    address,
    env: { HARNESS_GITHUB_URL: address },
    url: `${address}/${FULL_NAME}.git`,
    /** Makes the world's repository the content of the remote. Git reaches it as a folder. */
    host(world) {
      const bare = path.join(world.root, 'hosted.git');
      world.git('clone', '--quiet', '--bare', '.', bare);
      fs.appendFileSync(
        path.join(world.root, '.gitconfig'),
        `[url "${bare}"]\n\tinsteadOf = ${github.url}\n`,
      );
      world.git('remote', 'add', 'origin', github.url);
      github.git = (...args) => world.git('--git-dir', bare, ...args);
      github.tip = (branch) =>
        github.git('for-each-ref', '--format=%(objectname)', `refs/heads/${branch}`);
    },
  });
}

/**
 * Sends a webhook as GitHub does, and gives the status. The spacing shows that the signature is
 * checked on the bytes.
 */
export async function sendEvent(
  url,
  event,
  payload,
  { secret = GITHUB_SECRETS.WEBHOOK_SECRET, form = false } = {},
) {
  const json = JSON.stringify(
    { repository: { full_name: FULL_NAME, default_branch: 'main' }, ...payload },
    null,
    3,
  );
  const body = form ? new URLSearchParams({ payload: json }).toString() : json;
  const headers = {
    'x-github-event': event,
    'x-github-delivery': crypto.randomUUID(),
    'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
  };
  return (await fetch(url, { method: 'POST', body, headers })).status;
}
