import { useMutation } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { say } from '@/server/text/message';
import { useFormat } from '../lib/format';
import { defineText, useMessage, useText } from '../lib/text';
import { type Run, useTRPC } from '../lib/trpc';
import { ForMembers } from '../team/rights';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import { BudgetButton } from './budget';

const text = defineText({
  resume: say('Resume', '继续运行'),
  finishing: say(
    'Steps that had begun are finishing. Nothing else starts.',
    '已开始的步骤会继续完成，其余步骤不再启动。',
  ),
  until: say('That is {time} where you are.', '即你所在时区的 {time}。'),
});

const TONES = {
  paused: 'warn',
  cancelled: 'neutral',
  provider: 'warn',
  budget: 'warn',
  disk: 'bad',
  slowed: 'neutral',
  runner: 'warn',
} as const;

/** Whatever holds back the whole run, each with the action that lifts it. */
export function Holds({ run }: { run: Run }) {
  const t = useText(text);
  const show = useMessage();
  const format = useFormat();
  const resume = useMutation(useTRPC().runs.resume.mutationOptions());
  const resumeButton = (
    <ForMembers runId={run.id}>
      <Button size="small" busy={resume.isPending} onClick={() => resume.mutate({ runId: run.id })}>
        <Play />
        {t('resume')}
      </Button>
    </ForMembers>
  );
  return run.holds.map(({ kind, reason, until }) => (
    <Notice
      key={reason.en}
      tone={TONES[kind]}
      title={show(reason)}
      actions={
        kind === 'budget' ? (
          <BudgetButton run={run} />
        ) : (
          (kind === 'paused' || kind === 'provider') && resumeButton
        )
      }
    >
      {kind === 'paused' && run.status === 'running' && t('finishing')}
      {until !== undefined && t('until', { time: format.dateTime(until) })}
    </Notice>
  ));
}
