import type { Decision } from '../../engine/decide';
import { type StepState, descendants } from '../../engine/step-state';
import type { RunEvent } from '../../model/run/event';
import { describeHold } from '../../model/run/hold';
import { describeWait } from '../../model/run/wait';
import type { Notice } from '../../model/settings/channel';
import { storyStates } from '../../stories/progress';
import { type Message, joinMessages, say } from '../../text/message';

export type RunNotice = Omit<Notice, 'link'> & { requestId?: string };

const LISTED = 10;

/** `stories/US-3/code` reads as `US-3 · 编码`. */
const placeInChinese = ({ path, step }: StepState): string =>
  step.title ? [...path.split('/').slice(1, -1), step.title.zh].join(' · ') : path;

const withReason = (stepState: StepState): Message => {
  const { path, item, wait } = stepState;
  const reason = wait ? describeWait(wait) : say('', '');
  return say(
    `${item?.id ?? path}: ${reason.en}`,
    `${item?.id ?? placeInChinese(stepState)}：${reason.zh}`,
  );
};

const blockedStories = ({ steps }: Decision): StepState[] =>
  storyStates(steps).filter(({ status }) => status === 'blocked');

function noticesOfEvent(event: RunEvent, { asks, steps, holds }: Decision): RunNotice[] {
  if (event.type === 'requested') {
    const { requestId, path } = event;
    const ask = asks.find((each) => each.path === path);
    const wait = ask?.wait;
    const place = ask ? placeInChinese(ask) : path;
    if (wait?.kind === 'question') {
      return [
        {
          event: 'question',
          requestId,
          text: say(`${path} asks: ${wait.question}`, `${place} 提问：${wait.question}`),
        },
      ];
    }
    return [
      {
        event: 'gate',
        requestId,
        text: say(`${path} is waiting for your review.`, `${place} 正在等待你的审批。`),
      },
    ];
  }
  if (event.type !== 'status') return [];
  if (event.status === 'done') {
    return [{ event: 'finished', text: say('The run is done.', '运行已完成。') }];
  }
  if (event.status === 'cancelled') {
    return [{ event: 'finished', text: say('The run was cancelled.', '运行已取消。') }];
  }
  if (event.status === 'waiting' && asks.length === 0 && holds.length > 0) {
    return [{ event: 'blocked', text: joinMessages(holds.map(describeHold)) }];
  }
  if (event.status !== 'blocked') return [];
  const stuck = [...descendants(steps)].filter(
    ({ status, children }) => status === 'blocked' && !children,
  );
  return [
    {
      event: 'blocked',
      text: joinMessages([
        say('The run is blocked.', '运行已受阻。'),
        ...holds.map(describeHold),
        ...stuck.slice(0, LISTED).map(withReason),
      ]),
    },
  ];
}

/** What people should hear about one change to a run. */
export function noticesOf(before: Decision, after: Decision, events: RunEvent[]): RunNotice[] {
  // Each edit of a plan is a new version at its gate, which people have heard of already.
  const edited = events.find(
    ({ type, path }) => type === 'planEdited' && before.asks.some((ask) => ask.path === path),
  );
  const notices = events
    .filter(({ path }) => path !== edited?.path)
    .flatMap((event) => noticesOfEvent(event, after));
  if (notices.some(({ event }) => event === 'blocked')) return notices;
  const known = new Set(blockedStories(before).map(({ path }) => path));
  const stories = blockedStories(after).filter(({ path }) => !known.has(path));
  return [
    ...notices,
    ...stories.map((story): RunNotice => ({
      event: 'blocked',
      text: joinMessages([say('A story is blocked.', '有故事受阻。'), withReason(story)]),
    })),
  ];
}
