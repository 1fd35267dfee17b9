import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { Anchor } from '@/server/model/people/anchor';
import { MAX_COMMENT_LENGTH } from '@/server/model/people/comment';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { MentionChoices } from '../team/mentions';
import { Button } from '../ui/button';
import { Textarea } from '../ui/field';

const text = defineText({
  comment: say('Your comment', '你的评论'),
  hint: say(
    'Open comments go to the agent when the work is sent back.',
    '驳回时，未解决的评论会一并发给智能体。',
  ),
  add: say('Add comment', '添加评论'),
  cancel: say('Cancel', '取消'),
});

type KeptWords = [words: string, setWords: (words: string) => void];

interface ComposerProps {
  label: string;
  submit: string;
  placeholder?: string;
  busy: boolean;
  onSubmit(words: string): void;
  onCancel(): void;
  /** For a composer that moves, and so is mounted anew: where its words are kept meanwhile. */
  kept?: KeptWords;
}

export function Composer({
  label,
  submit,
  placeholder,
  busy,
  onSubmit,
  onCancel,
  kept,
}: ComposerProps) {
  const t = useText(text);
  const own = useState('');
  const [words, setWords] = kept ?? own;
  return (
    <form
      className="flex flex-col gap-2 font-sans text-sm"
      onKeyDown={({ key }) => key === 'Escape' && !words && onCancel()}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(words);
      }}
    >
      <Textarea
        autoFocus
        rows={2}
        aria-label={label}
        placeholder={placeholder}
        maxLength={MAX_COMMENT_LENGTH}
        value={words}
        onChange={({ target }) => setWords(target.value)}
      />
      <MentionChoices words={words} onChoose={setWords} />
      <div className="flex justify-end gap-2">
        <Button size="small" variant="ghost" onClick={onCancel}>
          {t('cancel')}
        </Button>
        <Button size="small" variant="primary" type="submit" busy={busy} disabled={!words.trim()}>
          {submit}
        </Button>
      </div>
    </form>
  );
}

export function NewComment({
  onClose,
  quote,
  kept,
  ...place
}: {
  runId: string;
  path: string;
  anchor: Anchor;
  quote: string;
  kept?: KeptWords;
  onClose(): void;
}) {
  const t = useText(text);
  const comment = useMutation(useTRPC().review.comment.mutationOptions({ onSuccess: onClose }));
  const add = (words: string): void =>
    comment.mutate({ ...place, quote: quote.slice(0, MAX_COMMENT_LENGTH), text: words });
  return (
    <Composer
      label={t('comment')}
      placeholder={t('hint')}
      submit={t('add')}
      busy={comment.isPending}
      onSubmit={add}
      onCancel={onClose}
      kept={kept}
    />
  );
}
