import { say } from '@/server/text/message';
import type { Stream } from '../lib/stream';
import { defineText, useMessage, useText } from '../lib/text';
import { Notice } from '../ui/notice';

const text = defineText({
  dropped: say(
    'The connection dropped. This will go on from where it stopped.',
    '连接已断开，恢复后将从中断处继续。',
  ),
});

export function StreamNotice({
  stream: { state, error },
  className,
}: {
  stream: Stream<unknown>;
  className?: string;
}) {
  const t = useText(text);
  const show = useMessage();
  if (error) {
    return (
      <Notice tone="bad" role="alert" className={className}>
        {show(error)}
      </Notice>
    );
  }
  return state === 'dropped' ? (
    <Notice tone="warn" role="status" className={className}>
      {t('dropped')}
    </Notice>
  ) : null;
}
