import { useQuery } from '@tanstack/react-query';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { type Run, useTRPC } from '../lib/trpc';
import { Notice } from '../ui/notice';

const ASK_EVERY_MS = 60_000;

const text = defineText({
  moved: say('{branch} has moved', '{branch} 已有变动'),
  merges: say(
    'The run still merges. It is put on top and checked again before it is delivered.',
    '本次运行仍可合并。交付前会将其放到最新提交之上并重新检查。',
  ),
  conflicts: say(
    'It now conflicts with the run in {files}. That has to be resolved before delivery.',
    '它现在与本次运行冲突：{files}。交付前必须先解决。',
  ),
  gone: say('{branch} is gone', '{branch} 已不存在'),
  choose: say('Choose another base branch under More actions.', '请在“更多操作”中另选基础分支。'),
});

/** For a run that waits for a person: what has become of its base branch meanwhile. */
export function BaseNotice({ run }: { run: Run }) {
  const t = useText(text);
  const isWaiting = run.status === 'waiting';
  const { data } = useQuery(
    useTRPC().repository.baseState.queryOptions(
      { runId: run.id },
      { enabled: isWaiting, gcTime: 0, refetchInterval: ASK_EVERY_MS, meta: { quiet: true } },
    ),
  );
  if (!isWaiting || !data || data.kind === 'same') return null;
  const branch = run.baseBranch;
  if (data.kind !== 'moved') {
    return (
      <Notice tone="warn" title={t('gone', { branch })}>
        {t('choose')}
      </Notice>
    );
  }
  const files = data.conflicts.join(', ');
  return (
    <Notice tone={files ? 'warn' : undefined} title={t('moved', { branch })}>
      {files ? t('conflicts', { files }) : t('merges')}
    </Notice>
  );
}
