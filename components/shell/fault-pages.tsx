'use client';

import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { Button } from '../ui/button';
import { ErrorNotice } from '../ui/notice';
import { LonePage } from './lone-page';

const text = defineText({
  notFound: say('There is no such page', '页面不存在'),
  home: say('Go to the home page', '返回首页'),
  crashed: say('This page could not be shown', '无法显示此页面'),
  unharmed: say('Your runs are not affected.', '你的运行不受影响。'),
  reload: say('Reload', '重新加载'),
});

export function NotFoundPage() {
  const t = useText(text);
  return (
    <LonePage title={t('notFound')}>
      <Button asChild>
        <a href={routes.home}>{t('home')}</a>
      </Button>
    </LonePage>
  );
}

export function CrashPage({ error }: { error: Error }) {
  const t = useText(text);
  return (
    <LonePage title={t('crashed')}>
      <p className="text-muted">{t('unharmed')}</p>
      <ErrorNotice error={error} />
      <Button onClick={() => location.reload()}>{t('reload')}</Button>
    </LonePage>
  );
}
