import { type Message, say } from '@/server/text/message';
import { defineText, useMessage, useText } from '../lib/text';
import { Notice } from '../ui/notice';

const text = defineText({
  title: say('Not everything was taken as it stands', '部分内容未按原样读取'),
});

export function Notices({ notices }: { notices: Message[] }) {
  const t = useText(text);
  const show = useMessage();
  return (
    notices.length > 0 && (
      <Notice tone="warn" title={t('title')}>
        {notices.map(show).join('\n')}
      </Notice>
    )
  );
}
