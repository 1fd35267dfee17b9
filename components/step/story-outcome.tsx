import { lastSegment } from '@/server/model/run/step-path';
import { checkedCriteria, countProofs, proofHeadline } from '@/server/stories/proof';
import { whyFailed } from '@/server/stories/why-failed';
import { type Message, say, verbatim } from '@/server/text/message';
import { firstSentence } from '@/server/text/sentence';
import { shortCommit, useFormat } from '../lib/format';
import { useStepName } from '../lib/names';
import { defineText, useMessage, useText } from '../lib/text';
import type { Attempt, StepDetail } from '../lib/trpc';
import { Figures } from '../run/figures';
import { Card } from '../ui/card';
import { StatusIcon } from '../ui/status';
import { outputsOf } from './outputs';
import { chooseAttempt } from './step-rail';

const text = defineText({
  outcome: say('Outcome', '结果'),
  landed: say(
    'Landed as {commit}{rounds, plural, one { in its first round} other { after # rounds}}',
    '历经 {rounds} 轮后合入，提交 {commit}',
  ),
  done: say('Done', '已完成'),
  before: say('Done before this run', '在本次运行之前已完成'),
  running: say('{step} is running, in round {rounds}', '第 {rounds} 轮，正在进行“{step}”'),
  stopped: say(
    'Not done: it stands at {step}, in round {rounds}',
    '未完成，停在第 {rounds} 轮的“{step}”',
  ),
  worked: say('{time} of work', '工作用时 {time}'),
  failures: say('Why rounds failed', '各轮未通过的原因'),
  failedAt: say('Round {round} failed at {step}', '第 {round} 轮未通过“{step}”'),
  sentBack: say('{by} sent round {round} back', '{by} 驳回了第 {round} 轮'),
});

type Story = NonNullable<StepDetail['story']>;

interface Failure {
  at: number;
  attempt?: Attempt;
  /** The person who sent it back, if no step failed it. */
  by?: string;
  why: Message;
}

function failuresOf({ attempts, history }: StepDetail): Failure[] {
  const failed = attempts.flatMap((attempt) =>
    attempt.outcome?.kind === 'failed'
      ? [{ at: attempt.createdAt, attempt, why: whyFailed(attempt.outcome) }]
      : [],
  );
  const rejected = history.flatMap((event) => {
    if (event.type !== 'rejected') return [];
    const { at, by, text: words = '' } = event;
    const attempt = attempts.findLast(({ createdAt }) => createdAt < at);
    return [{ at, attempt, by, why: verbatim(firstSentence(words)) }];
  });
  return [...failed, ...rejected].toSorted((a, b) => a.at - b.at);
}

function Headline({ story }: { story: Story }) {
  const t = useText(text);
  const show = useMessage();
  const step = useStepName()(story.step ?? '');
  const { status, commit, rounds, reason } = story;
  if (commit) return t('landed', { commit: shortCommit(commit), rounds });
  if (status === 'done') return t(rounds === 0 ? 'before' : 'done');
  if (status === 'running') return t('running', { step, rounds });
  return story.step ? t('stopped', { step, rounds }) : reason && show(reason);
}

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

function StoryFigures({ step: { item, attempts, story } }: { step: StepDetail }) {
  const t = useText(text);
  const show = useMessage();
  const format = useFormat();
  const proof = proofHeadline(countProofs(checkedCriteria(item, attempts.map(outputsOf))));
  const costs = attempts.flatMap(({ costUsd }) => costUsd ?? []);
  const time = sum(
    attempts.map(({ startedAt, endedAt }) => (startedAt && endedAt ? endedAt - startedAt : 0)),
  );
  return (
    <Figures>
      {proof && story?.status === 'done' && <li>{show(proof)}</li>}
      {time > 0 && <li>{t('worked', { time: format.duration(time) })}</li>}
      {costs.length > 0 && <li>{format.dollars(sum(costs))}</li>}
    </Figures>
  );
}

/** What has come of a story, and why each of its rounds failed. */
export function StoryOutcome({ step, story }: { step: StepDetail; story: Story }) {
  const t = useText(text);
  const show = useMessage();
  const stepName = useStepName();
  const failures = failuresOf(step);
  return (
    <Card role="region" aria-label={t('outcome')}>
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-1 px-3 py-2.5">
        <h2 className="flex gap-2.5 text-base font-semibold">
          <StatusIcon status={story.status} className="mt-[3px]" />
          <Headline story={story} />
        </h2>
        <StoryFigures step={step} />
      </div>
      {failures.length > 0 && (
        <ol aria-label={t('failures')} className="max-h-64 overflow-y-auto border-t py-1">
          {failures.map(({ at, attempt, by, why }) => {
            const round = attempt?.round ?? 1;
            return (
              <li key={at}>
                <button
                  type="button"
                  onClick={() => chooseAttempt(attempt)}
                  className="flex w-full gap-2.5 px-3 py-1.5 text-left -outline-offset-2 hover:bg-subtle"
                >
                  <StatusIcon status="failed" className="mt-0.5" />
                  <span className="min-w-0 wrap-anywhere">
                    <span className="mr-2 font-medium">
                      {by
                        ? t('sentBack', { by, round })
                        : t('failedAt', {
                            round,
                            step: stepName(lastSegment(attempt?.path ?? '')),
                          })}
                    </span>
                    <span className="text-muted">{show(why)}</span>
                  </span>
                </button>
              </li>
            );
          })}
        </ol>
      )}
    </Card>
  );
}
