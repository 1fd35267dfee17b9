import { expect, onTestFinished, test, vi } from 'vitest';
import { findHosted, forgeFailure } from '../../server/forges';
import { startStandIn } from '../support/stand-in';

const ROOT = '/api/v4/projects/team%2Fsub%2Fapp/';
const REQUEST = { iid: 7, web_url: 'https://gitlab.example.test/7', sha: 'abc', state: 'opened' };
const OURS = { ...REQUEST, source_project_id: 1, target_project_id: 1 };

/** A client of a GitLab that answers by `routes`. Lists come one to a page. */
async function onGitLab(routes, token = 'made-up') {
  const sent = [];
  const answerBy = ({ method, url, headers, raw }) => {
    if (headers.authorization !== 'Bearer made-up') return [401, { message: '401 Unauthorized' }];
    const route = `${method} ${url.pathname.replace(ROOT, '')}`;
    if (headers['content-type'] === 'application/json' && raw) sent.push([route, JSON.parse(raw)]);
    const answer = routes[route];
    if (typeof answer === 'function') return answer();
    if (!Array.isArray(answer)) {
      return answer ? [method === 'POST' ? 201 : 200, answer] : [404, { message: '404' }];
    }
    const page = Number(url.searchParams.get('page'));
    const next = page < answer.length ? { link: '<next>; rel="next"' } : {};
    return [200, answer.slice(page - 1, page), next];
  };
  const address = await startStandIn(answerBy, onTestFinished, 'GitLab');
  vi.stubEnv('HARNESS_GITLAB_URL', address);
  onTestFinished(() => vi.unstubAllEnvs());
  return { sent, client: await findHosted(`${address}/team/sub/app.git`).connect(token) };
}

const proposal = { branch: 'work', base: 'main', title: 'Shop', body: 'Done\n/merge\n@all' };
const description = 'Done\n\u200B/merge\n@\u200Ball';

test("a merge request is opened beside a fork's of the same name, and runs no quick action", async () => {
  const { client, sent } = await onGitLab({
    'GET merge_requests': [{ ...OURS, iid: 3, source_project_id: 2 }],
    'POST merge_requests': OURS,
  });
  expect(await client.propose(proposal)).toEqual({ number: 7, url: REQUEST.web_url });
  expect(sent).toEqual([
    [
      'POST merge_requests',
      { source_branch: 'work', target_branch: 'main', title: 'Shop', description },
    ],
  ]);
});

test('an open merge request gets a new description', async () => {
  const routes = { 'GET merge_requests': [OURS], 'PUT merge_requests/7': OURS };
  const { client, sent } = await onGitLab(routes);
  await client.propose(proposal);
  expect(sent).toEqual([['PUT merge_requests/7', { description }]]);
});

test('feedback is the unresolved threads, and the failures that block, with their logs', async () => {
  const note = (id, more) => ({ id, body: `Note ${id}`, resolvable: true, ...more });
  const job = (id, name, more) => ({ id, name, status: 'failed', ...more });
  const position = { new_path: 'a.js', new_line: 3 };
  const { client } = await onGitLab({
    'GET merge_requests/7': { ...OURS, head_pipeline: { id: 5 } },
    'GET merge_requests/7/discussions': [
      { notes: [note(1, { resolved: true })] },
      { notes: [note(2, { resolvable: false, system: true })] },
      { notes: [note(3, { position, author: { username: 'lead' } }), note(4)] },
    ],
    'GET pipelines/5/jobs': [job(8, 'test'), job(9, 'lint', { allow_failure: true })],
    'GET jobs/8/trace': 'section_start:1:script\r\u001b[0KBad path\n',
    'GET repository/commits/abc/statuses': [job(8, 'test'), job(10, 'scan', { description: 'No' })],
  });
  expect((await client.feedback({ number: 7 })).map(({ id, text }) => [id, text])).toEqual([
    ['comment-3', 'a.js:3\n\nlead: Note 3\n\nA reviewer: Note 4'],
    ['check-8', 'The end of its log:\nBad path'],
    ['check-10', 'No'],
  ]);
});

test('a rate limit is waited out', async () => {
  const limited = () => [429, 'Retry later', { 'retry-after': '60' }];
  const { client } = await onGitLab({ 'GET merge_requests/7': limited });
  expect(await client.stateOf(7).catch(forgeFailure)).toMatchObject({
    error: 'outage',
    retryAt: expect.any(Number),
  });
});

test('a refused token is named', async () => {
  const { client } = await onGitLab({}, 'wrong');
  expect((await client.stateOf(7).catch(forgeFailure)).reason.en).toContain('GITLAB_TOKEN');
});

test('a draft is known by its title, and loses that once it is delivered', async () => {
  const routes = {
    'GET merge_requests': [],
    'POST merge_requests': OURS,
    'PUT merge_requests/7': OURS,
  };
  const { client, sent } = await onGitLab(routes);
  await client.propose({ ...proposal, draft: true });
  routes['GET merge_requests'] = [{ ...OURS, description: sent[0][1].description }];
  await client.propose(proposal);
  expect(sent.map(([, { title }]) => title)).toEqual(['Draft: Shop', 'Shop']);
});

test('a merge request is pointed at another branch', async () => {
  const { client, sent } = await onGitLab({
    'GET merge_requests/7': { ...OURS, target_branch: 'below' },
    'PUT merge_requests/7': OURS,
  });
  await client.retarget(7, 'main');
  expect(sent).toEqual([['PUT merge_requests/7', { target_branch: 'main' }]]);
});

test('a picture is uploaded to the project', async () => {
  const { client } = await onGitLab({ 'POST uploads': { url: '/uploads/secret/a.png' } });
  expect(await client.attach(7, new File(['picture'], 'a.png'))).toBe('/uploads/secret/a.png');
});

test.each([
  ['merge_requests', (client) => client],
  ['issues', (client) => client.issues],
])('among the notes of %s, there is one for each key', async (kind, on) => {
  const routes = {
    [`GET ${kind}/7`]: { web_url: REQUEST.web_url },
    [`GET ${kind}/7/notes`]: [{ id: 1, body: 'Talk' }],
    [`POST ${kind}/7/notes`]: { id: 2 },
    [`PUT ${kind}/7/notes/2`]: { id: 2 },
  };
  const { client, sent } = await onGitLab(routes);
  await on(client).comment(7, 'key', 'First');
  routes[`GET ${kind}/7/notes`].push({ id: 2, ...sent[0][1] });
  expect(await on(client).comment(7, 'key', 'Second')).toBe(`${REQUEST.web_url}#note_2`);
  expect(sent.map(([route]) => route)).toEqual([`POST ${kind}/7/notes`, `PUT ${kind}/7/notes/2`]);
});

test('an issue is read with its pictures, and without internal notes', async () => {
  const upload = `uploads/${'a'.repeat(32)}/page.png`;
  const { client } = await onGitLab({
    'GET issues/4': {
      title: 'Crash',
      description: `![](/${upload})`,
      author: { username: 'user' },
    },
    'GET issues/4/notes': [
      { body: 'changed the title', system: true },
      { body: 'The customer is Acme', internal: true },
      { body: 'Also on phones', author: { username: 'lead' } },
    ],
    [`GET ${upload}`]: () => [200, 'picture'],
  });
  const { posts } = await client.issues.read(4);
  expect(posts.map(({ author }) => author)).toEqual(['user', 'lead']);
  expect(String(await posts[0].pictures[0]())).toBe('picture');
});

test('it is known who labelled an issue, and who may write', async () => {
  const event = (id, action, name) => ({
    id,
    action,
    label: { name },
    user: { username: 'lead' },
    created_at: '2027-01-01T00:00:00Z',
  });
  const { client } = await onGitLab({
    'GET issues': [{ iid: 4, updated_at: '2027-01-01T00:00:00Z' }],
    'GET issues/4/resource_label_events': [
      event(1, 'add', 'go'),
      event(2, 'remove', 'go'),
      event(3, 'add', 'bug'),
    ],
    'GET members/all': [
      { username: 'leader', access_level: '40' },
      { username: 'lead', access_level: '20' },
    ],
  });
  expect(await client.issues.withLabel('go')).toMatchObject([{ number: 4 }]);
  expect(await client.issues.labellings(4, 'go')).toMatchObject([{ id: 1, by: 'lead' }]);
  expect(
    await Promise.all(['leader', 'lead'].map((login) => client.issues.mayWrite(login))),
  ).toEqual([true, false]);
});
