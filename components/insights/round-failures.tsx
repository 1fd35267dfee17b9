import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import type { Outputs } from '../lib/trpc';
import { pageOfStep } from '../run/event-list';
import { Code } from '../ui/badge';
import { List, Section } from '../ui/card';
import { Link } from '../ui/link';

const text = defineText({
  title: say('Why rounds fail', '轮次未通过的原因'),
  how: say(
    'By the step that failed them, with its latest reasons.',
    '按未通过的步骤分组，并列出最近的原因。',
  ),
  count: say('{count, plural, one {# round} other {# rounds}}', '{count} 轮'),
});

export function RoundFailures({ failures }: Pick<Outputs['insights']['project'], 'failures'>) {
  const t = useText(text);
  const show = useMessage();
  if (failures.length === 0) return null;
  return (
    <Section title={t('title')} description={t('how')}>
      <List>
        {failures.map(({ step, count, latest }) => (
          <li key={step.en} className="grid gap-x-3 gap-y-1 px-3 py-2.5 sm:grid-cols-4">
            <p className="font-medium">
              {show(step)}{' '}
              <span className="text-xs font-normal text-muted">{t('count', { count })}</span>
            </p>
            <div className="flex min-w-0 flex-col gap-1 sm:col-span-3">
              {latest.map(({ runId, attemptId, path, story, why }) => (
                <Link
                  key={attemptId}
                  href={routes.step(runId, pageOfStep(path), { attempt: attemptId })}
                  className="wrap-anywhere hover:underline"
                >
                  {story && <Code className="mr-2">{story.id}</Code>}
                  {show(why)}
                </Link>
              ))}
            </div>
          </li>
        ))}
      </List>
    </Section>
  );
}
