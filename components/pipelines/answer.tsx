import { useQuery } from '@tanstack/react-query';
import { asText, pluck } from '@/server/text/expressions/references';
import { say } from '@/server/text/message';
import { Markdown } from '../content/markdown';
import { defineText, useText } from '../lib/text';
import { type Run, useTRPC } from '../lib/trpc';
import { Card, Section } from '../ui/card';

const text = defineText({ answer: say('Answer', '回答') });

/** What a `task` run found, when its request was a question. */
export function Answer({ run }: { run: Run }) {
  const t = useText(text);
  const enabled = run.steps.some(({ id, status }) => id === 'question' && status === 'passed');
  const { data } = useQuery(
    useTRPC().runs.step.queryOptions({ runId: run.id, path: 'question' }, { enabled }),
  );
  const answer = asText(pluck(data?.outputs, ['answer', 'answer']));
  return answer ? (
    <Section title={t('answer')}>
      <Card className="p-4">
        <Markdown>{answer}</Markdown>
      </Card>
    </Section>
  ) : null;
}
