import { once } from 'node:events';
import http from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { scenario, until } from '../support/scenario';

/** Notes where each tunnel was to go, and opens none. */
async function startCompanyProxy() {
  const asked = new Set();
  const proxy = http.createServer().on('connect', ({ url }, socket) => {
    asked.add(url);
    socket.on('error', () => undefined).end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  return { asked, url: `http://127.0.0.1:${proxy.address().port}` };
}

test('GitHub, chat and an api agent are reached through HTTPS_PROXY', async () => {
  const proxy = await startCompanyProxy();
  const steps = [
    { id: 'ask', skill: 'work', agent: 'mine' },
    { id: 'chat', skill: 'im-notify', params: { message: 'Hello' } },
    { id: 'comment', skill: 'pr-comment', params: { number: 1, body: 'Hello' } },
  ];
  const world = await scenario({
    env: { HTTPS_PROXY: proxy.url, HARNESS_GITHUB_URL: 'https://github.invalid' },
    config: { notify: { team: { type: 'slack', url: '${CHAT_URL}' } } },
    files: {
      '.harness/agents/mine.yaml': JSON.stringify({
        name: 'mine',
        type: 'api',
        provider: 'openai-compatible',
        base_url: 'https://model.invalid/v1',
        model: 'small',
      }),
      '.harness/skills/work/skill.yaml': 'name: work\n',
      '.harness/skills/work/prompt.md': 'Work.\n',
      '.harness/tasks/flow.yaml': JSON.stringify({ name: 'flow', steps }),
    },
  });
  world.git('remote', 'add', 'origin', 'https://github.invalid/team/app.git');
  const { api } = await world.serve();
  const { id: projectId } = await api.projects.add.mutate({
    source: 'existing',
    location: world.repo,
  });
  await api.variables.set.mutate({
    projectId,
    name: 'CHAT_URL',
    value: 'https://chat.invalid/hook',
  });
  await api.variables.set.mutate({ projectId, name: 'GITHUB_TOKEN', value: 'made-up-token' });
  await api.runs.start.mutate({ projectId, workflow: 'flow' });
  await until(() => proxy.asked.size === 3);
  expect([...proxy.asked].sort()).toEqual([
    'chat.invalid:443',
    'github.invalid:443',
    'model.invalid:443',
  ]);
});
