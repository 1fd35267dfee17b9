import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { LONGEST_QUESTION } from '@/server/model/run/turn';
import { lastSegment } from '@/server/model/run/step-path';
import { say } from '@/server/text/message';
import { useStepName } from '../lib/names';
import { defineText, useText } from '../lib/text';
import { type Run, type StepDetail, useTRPCClient } from '../lib/trpc';
import { MentionChoices } from '../team/mentions';
import { useMayInRun } from '../team/rights';
import { Button } from '../ui/button';
import { Select, Textarea } from '../ui/field';
import { ErrorNotice } from '../ui/notice';

const text = defineText({
  label: say('Your message', '你的消息'),
  comment: say('Comment', '评论'),
  commentHint: say('Leave a comment for your team', '给团队留言'),
  tell: say('Send to the agent', '发给智能体'),
  tellHint: say('Tell the agent something while it works', '对工作中的智能体说点什么'),
  ask: say('Ask', '提问'),
  askHint: say(
    'Why did you do it this way? Asking changes nothing.',
    '为什么这样做？提问不会改动任何东西。',
  ),
  whom: say('Whom to ask', '向谁提问'),
  writer: say('The agent that did the work', '完成这项工作的智能体'),
  agent: say('{step} agent', '{step}智能体'),
});

type Act = 'comment' | 'tell' | 'ask';

export const hasAgentAtWork = ({ attempts }: StepDetail): boolean =>
  attempts.some(({ pool, status }) => pool === 'agent' && status === 'running');

/** The steps whose agents have finished some work, and so can be asked about it. */
const stepsToAsk = ({ attempts, story }: StepDetail): string[] => [
  ...new Set(
    attempts
      .filter(({ pool, outcome }) => story && pool === 'agent' && outcome && 'outputs' in outcome)
      .map(({ path }) => path),
  ),
];

/**
 * Writes to colleagues, to the agent that is at work, or to one that has finished. Each has its own
 * button, so that an agent that ends meanwhile does not turn a message into something else.
 */
export function ThreadBox({ run, step }: { run: Run; step: StepDetail }) {
  const t = useText(text);
  const client = useTRPCClient();
  const stepName = useStepName();
  const [words, setWords] = useState('');
  const [whom, setWhom] = useState('');
  const isMember = useMayInRun(run.id);
  const target = { runId: run.id, path: step.path, text: words };
  const send = useMutation({
    meta: { quiet: true },
    async mutationFn(act: Act) {
      if (act === 'tell') return client.steering.tell.mutate(target);
      if (act === 'ask') {
        return client.steering.askStory.mutate({ ...target, step: whom || undefined });
      }
      const anchor = { kind: 'story', file: 'story.md' } as const;
      return client.review.comment.mutate({ ...target, anchor, quote: '' });
    },
    onSuccess: () => setWords(''),
  });
  const askable = isMember ? stepsToAsk(step) : [];
  const acts: Act[] = ['comment'];
  if (askable.length > 0) acts.push('ask');
  if (isMember && hasAgentAtWork(step)) acts.push('tell');
  const main = acts.at(-1) ?? 'comment';
  const isReady = words.trim() !== '' && !send.isPending;
  return (
    <form
      className="flex flex-col gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        if (isReady) send.mutate(main);
      }}
    >
      <Textarea
        rows={3}
        aria-label={t('label')}
        placeholder={t(`${main}Hint`)}
        maxLength={LONGEST_QUESTION}
        value={words}
        onChange={({ target: box }) => setWords(box.value)}
      />
      <MentionChoices words={words} onChoose={setWords} />
      <ErrorNotice error={send.error} />
      <div className="flex flex-wrap justify-end gap-2">
        {askable.length > 1 && (
          <div className="mr-auto">
            <Select
              aria-label={t('whom')}
              value={whom}
              onChange={({ target: box }) => setWhom(box.value)}
            >
              <option value="">{t('writer')}</option>
              {askable.map((path) => (
                <option key={path} value={path}>
                  {t('agent', { step: stepName(lastSegment(path)) })}
                </option>
              ))}
            </Select>
          </div>
        )}
        {acts.map((act) => (
          <Button
            key={act}
            type={act === main ? 'submit' : 'button'}
            variant={act === main ? 'primary' : 'secondary'}
            disabled={!isReady}
            busy={send.isPending && send.variables === act}
            onClick={act === main ? undefined : () => send.mutate(act)}
          >
            {t(act)}
          </Button>
        ))}
      </div>
    </form>
  );
}
