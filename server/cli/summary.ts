import type { Api, RunView } from '../system/api-client';
import { type Message, say } from '../text/message';
import { answer, words } from './terminal';

export function holdAdvice(
  { id }: RunView,
  { kind, reason, setting, until }: RunView['holds'][number],
): Message {
  const resumes = kind === 'paused' || (kind === 'provider' && until === undefined);
  const resume = resumes ? `\n  harness resume ${id}` : '';
  const move = setting ? `\n  harness budget ${id} --${setting.replace('_', '-')} …` : resume;
  return say(`${reason.en}${move}`, `${reason.zh}${move}`);
}

export const GOES_ON = say('The run goes on in the server.', '运行仍在服务端继续。');

export const STATES = {
  running: say('has work left', '尚未完成'),
  waiting: say('is waiting for you', '正在等你处理'),
  paused: say('is paused', '已暂停'),
  blocked: say('is blocked', '已受阻'),
  done: say('is done', '已完成'),
  cancelled: say('was cancelled', '已取消'),
};

function headline({ id, status, branch, deliveredTo, pullRequest, delivered }: RunView): Message {
  const state = STATES[status];
  if (pullRequest) {
    return say(
      `Run ${id} ${state.en}. Its pull request is ${pullRequest}`,
      `运行 ${id} ${state.zh}。拉取请求：${pullRequest}`,
    );
  }
  if (delivered && status === 'done') {
    return say(
      `Run ${id} ${state.en}, and its code is on ${deliveredTo}.`,
      `运行 ${id} ${state.zh}，代码已在 ${deliveredTo} 上。`,
    );
  }
  return say(
    `Run ${id} ${state.en}. Its branch is ${branch}.`,
    `运行 ${id} ${state.zh}。分支：${branch}。`,
  );
}

export function printSummary(
  run: Awaited<ReturnType<Api['runs']['summary']['query']>>,
  options: { json?: boolean },
): void {
  const { id, url, status, branch, outputs } = run;
  const stories = run.stories.map(({ id, title, status, rounds, reason, path }) => ({
    id,
    title,
    status,
    rounds,
    reason: reason && words(reason),
    criteria: run.criteria[path] ?? [],
  }));
  answer(
    options,
    {
      run: id,
      url,
      status,
      reason: run.reason ? words(run.reason) : run.holds[0] && words(run.holds[0].reason),
      branch,
      stories,
      outputs,
    },
    [headline(run), run.proof].flatMap((line) => (line ? words(line) : [])).join('\n'),
  );
}
