import { useEffect, useEffectEvent } from 'react';
import { toast } from 'sonner';
import { say } from '@/server/text/message';
import { download } from '../lib/files';
import { defineText, useText } from '../lib/text';
import { useTRPCClient } from '../lib/trpc';

const text = defineText({
  overtaken: say(
    'That was decided or replaced while you were writing, so your words were not sent.',
    '在你输入期间，该事项已被决定或被新版本取代，你的内容未发送。',
  ),
  save: say('Save them', '保存内容'),
});

/**
 * A request that someone else closes leaves the page at once. Whoever was writing on it is told,
 * and keeps their words.
 */
export function useUnsentWords(runId: string, requestId: string, words: string | undefined): void {
  const t = useText(text);
  const client = useTRPCClient();
  const onLeave = useEffectEvent(async () => {
    if (!words?.trim()) return;
    const run = await client.runs.get.query({ runId }).catch(() => undefined);
    if (!run || run.requests.some(({ id }) => id === requestId)) return;
    toast.warning(t('overtaken'), {
      duration: Infinity,
      closeButton: true,
      action: { label: t('save'), onClick: () => download('unsent.md', words) },
    });
  });
  useEffect(() => () => void onLeave(), []);
}
