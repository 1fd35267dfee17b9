import { Clock } from 'lucide-react';
import { countByStatus } from '@/server/stories/story-status';
import { say } from '@/server/text/message';
import { useFormat } from '../lib/format';
import { defineText, useMessage, useText } from '../lib/text';
import type { Run } from '../lib/trpc';
import { Elapsed } from '../ui/time';
import { useAttempts } from './attempts';
import { Cost, Figures, StoryCounts, Tokens } from './figures';
import { estimateTimeLeft } from './time-left';

const text = defineText({
  elapsed: say('Elapsed', '已用时间'),
  left: say('about {time} left', '约剩 {time}'),
  agents: say('{count} of {slots} agents at work', '{count} / {slots} 个智能体在工作'),
});

const MINUTE = 60_000;

/** What only a run that is at work has. */
function AtWork({ run }: { run: Run }) {
  const t = useText(text);
  const format = useFormat();
  const { data: attempts = [], dataUpdatedAt } = useAttempts(run.id);
  const { slots } = run.settings;
  const left = estimateTimeLeft(run.stories, attempts, slots, dataUpdatedAt);
  const count = attempts.filter(
    ({ pool, status }) => pool === 'agent' && status !== 'ended',
  ).length;
  return (
    <>
      {left !== undefined && (
        <li>
          {t('left', {
            time: format.duration(left > MINUTE ? Math.round(left / MINUTE) * MINUTE : left),
          })}
        </li>
      )}
      {count > 0 && <li>{t('agents', { count, slots })}</li>}
    </>
  );
}

export function RunStats({ run }: { run: Run }) {
  const t = useText(text);
  const show = useMessage();
  const { usage, endedAt, proof } = run;
  const budget = endedAt ? undefined : run.settings.budget;
  return (
    <Figures>
      <StoryCounts counts={countByStatus(run.stories)} />
      {proof && <li>{show(proof)}</li>}
      <li className="flex items-center gap-1.5">
        <Clock role="img" aria-label={t('elapsed')} className="size-3.5" />
        <Elapsed from={run.createdAt} to={endedAt} />
      </li>
      {run.status === 'running' && <AtWork run={run} />}
      <Tokens usage={usage} budget={budget?.run_tokens} />
      <Cost usage={usage} budget={budget?.run_usd} />
    </Figures>
  );
}
