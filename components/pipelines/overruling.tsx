import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import type { RunRequest } from '../lib/trpc';
import { Notice } from '../ui/notice';

const text = defineText({
  title: say('This still fails, and its rounds are used up', '此步骤仍未通过，且轮次已用完'),
  choice: say(
    'Approve to go on regardless, or send it back for more rounds.',
    '批准即表示仍然继续；驳回则再给几轮修复机会。',
  ),
});

export function Overruling({ request }: { request: RunRequest }) {
  const t = useText(text);
  return request.failure === undefined ? null : (
    <Notice tone="warn" title={t('title')}>
      {t('choice')}
    </Notice>
  );
}
