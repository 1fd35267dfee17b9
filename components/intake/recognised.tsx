import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import type { Outputs } from '../lib/trpc';
import { Code } from '../ui/badge';
import { Disclosure } from '../ui/disclosure';
import { Notices } from './notices';

const text = defineText({
  prose: say(
    'A document. The splitter will make stories of it.',
    '这是一份文档，将由拆分智能体生成故事。',
  ),
  list: say(
    '{count, plural, one {# story} other {# stories}} recognised, {done} already done.',
    '识别出 {count} 个故事，其中 {done} 个已完成。',
  ),
  asItStands: say('They are planned as they stand.', '将按原样生成计划。'),
  ordered: say('The splitter adds only their dependencies.', '拆分智能体只会补充依赖关系。'),
});

export function Recognised({
  preview: { stories, declaresDependencies, notices },
}: {
  preview: Outputs['plan']['preview'];
}) {
  const t = useText(text);
  const summary = `${t('list', { count: stories.length, done: stories.filter(({ done }) => done).length })} ${t(declaresDependencies ? 'asItStands' : 'ordered')}`;
  return (
    <>
      {stories.length === 0 ? (
        <p className="text-muted">{t('prose')}</p>
      ) : (
        <Disclosure summary={summary}>
          <ul tabIndex={0} className="mt-2 max-h-48 overflow-y-auto pl-5.5">
            {stories.map(({ id, title, done }) => (
              <li key={id} className="truncate">
                <Code>{id}</Code> {title}
                {done && ' ✓'}
              </li>
            ))}
          </ul>
        </Disclosure>
      )}
      <Notices notices={notices} />
    </>
  );
}
