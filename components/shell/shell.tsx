'use client';

import type { ReactNode } from 'react';
import { say } from '@/server/text/message';
import { useNextNeedKey } from '../home/need-link';
import { useLiveUpdates } from '../lib/live';
import { defineText, useText } from '../lib/text';
import { Notice } from '../ui/notice';
import { Palette } from './palette';
import { Sidebar } from './sidebar';

const text = defineText({
  skip: say('Skip to the content', '跳到正文'),
  lost: say(
    'The connection to the server was lost. Reconnecting…',
    '与服务器的连接已断开，正在重连…',
  ),
});

export function Shell({ children }: { children: ReactNode }) {
  const t = useText(text);
  const connected = useLiveUpdates();
  useNextNeedKey();
  return (
    <Palette>
      <div className="flex min-h-dvh">
        <a
          href="#content"
          className="fixed -top-20 left-2 z-50 rounded-md border bg-raised px-3 py-1.5 focus:top-2"
        >
          {t('skip')}
        </a>
        <div className="w-56 shrink-0 border-r bg-canvas max-lg:hidden">
          <div className="sticky top-0 h-dvh">
            <Sidebar />
          </div>
        </div>
        <div className="min-w-0 flex-1">{children}</div>
        {!connected && (
          <Notice
            tone="warn"
            role="status"
            className="fixed inset-x-3 bottom-4 z-30 mx-auto max-w-md border border-warn/30 shadow-lg"
          >
            {t('lost')}
          </Notice>
        )}
      </div>
    </Palette>
  );
}
