import { useMutation } from '@tanstack/react-query';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { useGateWords } from '../review/gate-words';
import { useMayInRun } from '../team/rights';
import { Button } from '../ui/button';
import { Section } from '../ui/card';
import { Field, Input } from '../ui/field';
import type { Plan } from './use-plan';

const text = defineText({
  title: say('Questions and assumptions', '待定问题与假设'),
  why: say(
    'Approving accepts the plan as it stands. An answer sends it back to the splitter.',
    '批准即表示接受当前计划。提交回答会将计划退回给拆分智能体。',
  ),
  answer: say('Your answer', '你的回答'),
  correct: say('Correct it, if it is wrong', '如有误，请更正'),
  send: say('Send answers', '提交回答'),
});

export function OpenQuestions({
  runId,
  requestId,
  plan: { questions, assumptions },
}: {
  runId: string;
  requestId: string;
  plan: Plan;
}) {
  const t = useText(text);
  const { answers, setAnswers, all } = useGateWords();
  const decide = useMutation(useTRPC().runs.decide.mutationOptions());
  const items = [
    ...questions.map((words) => ({ words, hint: t('answer') })),
    ...assumptions.map((words) => ({ words, hint: t('correct') })),
  ];
  const mayAnswer = useMayInRun(runId);
  if (items.length === 0) return null;
  return (
    <Section title={t('title')} description={t('why')}>
      <form
        className="flex flex-col gap-3 rounded-lg border p-4 wrap-anywhere"
        onSubmit={(event) => {
          event.preventDefault();
          decide.mutate({ runId, requestId, decision: { kind: 'rejected', text: all } });
        }}
      >
        {items.map(({ words, hint }, index) => (
          <Field key={index} label={words}>
            <Input
              disabled={!mayAnswer}
              placeholder={hint}
              value={answers.get(words) ?? ''}
              onChange={({ target }) => setAnswers(new Map(answers).set(words, target.value))}
            />
          </Field>
        ))}
        <Button type="submit" className="self-end" disabled={!all} busy={decide.isPending}>
          {t('send')}
        </Button>
      </form>
    </Section>
  );
}
